about: Formats Java, as fmt-maven-plugin does
install: maven
plugin: com.spotify.fmt:fmt-maven-plugin:2.29
env: [JAVA_HOME, MAVEN_OPTS, MAVEN_ARGS, MAVEN_USER_HOME]
kind: formatter
files: ["*.java"]
on: [stop, pre-commit]
runs_at: [pom.xml]
needs_config: true
evidence: [{pom.xml: <artifactId>fmt-maven-plugin<}]
args: --dry-run
stdin: "-"
syntax_error: '<stdin>:(?<line>\d+):(?<column>\d+): error: (?<message>.+)'
# Its older versions have another group, so the pom's own plugin is named.
fix: -q -B -N {plugin}:format
---
project:
  pom.xml: >
    <project><modelVersion>4.0.0</modelVersion><groupId>a</groupId><artifactId>a</artifactId>
    <version>1</version><build><plugins><plugin><groupId>com.spotify.fmt</groupId>
    <artifactId>fmt-maven-plugin</artifactId><version>2.29</version></plugin></plugins></build>
    </project>
file: src/main/java/A.java
named_file: true
clean: "class A {}\n"
faulty: "class  A {}\n"
finding: 1 format
comment: "// note\n"
invalid: "class A {\n"
