about: Formats whatever the pom gives spotless-maven-plugin
install: maven
env: [JAVA_HOME, MAVEN_OPTS, MAVEN_ARGS, MAVEN_USER_HOME]
kind: formatter
files: ["*.{java,kt,groovy,scala}", pom.xml]
on: [stop, pre-commit]
runs_at: [pom.xml]
needs_config: true
evidence: [{pom.xml: <artifactId>spotless-maven-plugin<}]
fix: -q -B -N com.diffplug.spotless:spotless-maven-plugin:apply
suppressions:
  markers: ["spotless:"]
  form: // spotless:off <reason>
  above: true
  directives:
    - {covers: opens-range, pattern: '\bspotless:off\b'}
    - {covers: closes-range, pattern: '\bspotless:on\b'}
---
project:
  pom.xml: >
    <project><modelVersion>4.0.0</modelVersion><groupId>a</groupId><artifactId>a</artifactId>
    <version>1</version><build><plugins><plugin><groupId>com.diffplug.spotless</groupId>
    <artifactId>spotless-maven-plugin</artifactId><version>2.46.1</version><configuration>
    <java><trimTrailingWhitespace/></java></configuration></plugin></plugins></build></project>
file: src/main/java/A.java
named_file: true
clean: "class A {}\n"
faulty: "class A {}  \n"
finding: 1 format
comment: "// note\n"
