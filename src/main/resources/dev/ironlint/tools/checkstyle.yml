about: Lints Java, as maven-checkstyle-plugin does
install: maven
worker: checkstyle
plugin: org.apache.maven.plugins:maven-checkstyle-plugin:3.6.0
env: [JAVA_HOME, MAVEN_OPTS, MAVEN_ARGS, MAVEN_USER_HOME]
files: ["*.java"]
runs_at: [pom.xml]
needs_config: true
evidence: [{pom.xml: <artifactId>maven-checkstyle-plugin<}]
args: com.puppycrawl.tools.checkstyle.Main -f xml
output: checkstyle
# Its status is the number of errors, so 256 of them give 0.
always_fails: true
syntax_rules: ['com\.puppycrawl\.tools\.checkstyle\.(Checker|TreeWalker)']
file_rules: JavadocPackage Header RegexpHeader FileLength NewlineAtEndOfFile
defer: UnusedImports UnusedLocalVariable FinalLocalVariable
suppressions:
  markers: [CHECKSTYLE, SuppressWarnings]
  form: '@SuppressWarnings({"RULES"}) // <reason>'
  separator: '", "'
  above: true
  directives:
    - {covers: opens-range, pattern: 'CHECKSTYLE[:.]\s*+OFF(?::\s*+(?<rules>[\w|]++))?'}
    - {covers: closes-range, pattern: 'CHECKSTYLE[:.]\s*+ON\b(?::\s*+(?<rules>[\w|]++))?'}
    - pattern: 'SUPPRESS CHECKSTYLE (?<rules>\w++)'
    - pattern: '\A@(?:java\.lang\.)?SuppressWarnings\s*+\((?:value\s*+=)?[\s{]*+(?!(?:""\s*+)?[})])(?<rules>[^(){}]*+)'
---
project:
  pom.xml: >
    <project><modelVersion>4.0.0</modelVersion><groupId>a</groupId><artifactId>a</artifactId>
    <version>1</version><build><plugins><plugin><artifactId>maven-checkstyle-plugin</artifactId>
    <version>3.6.0</version><configuration><configLocation>conf/rules.xml</configLocation>
    <suppressionsLocation>conf/known.xml</suppressionsLocation></configuration>
    <dependencies><dependency><groupId>com.puppycrawl.tools</groupId>
    <artifactId>checkstyle</artifactId><version>12.3.1</version></dependency></dependencies>
    </plugin></plugins></build></project>
  conf/rules.xml: >
    <!DOCTYPE module PUBLIC "-//Checkstyle//DTD Checkstyle Configuration 1.3//EN" "">
    <module name="Checker"><module name="JavadocPackage"/><module name="TreeWalker">
    <module name="NeedBraces"/><module name="OuterTypeFilename"/></module></module>
  conf/known.xml: >
    <!DOCTYPE suppressions PUBLIC "-//Checkstyle//DTD SuppressionFilter Configuration 1.2//EN" "">
    <suppressions><suppress checks="JavadocPackage" files="A.java"/></suppressions>
file: src/main/java/A.java
named_file: true
clean: "class A {}\n"
faulty: "class A { void a() { while (true) a(); } }\n"
finding: 1 NeedBraces
comment: "// note\n"
invalid: "class A {\n"
