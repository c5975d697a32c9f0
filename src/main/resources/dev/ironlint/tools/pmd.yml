about: Lints Java, as maven-pmd-plugin does
install: maven
plugin: org.apache.maven.plugins:maven-pmd-plugin:3.28.0
env: [JAVA_HOME, MAVEN_OPTS, MAVEN_ARGS, MAVEN_USER_HOME]
files: ["*.java"]
on: [stop, pre-commit]
runs_at: [pom.xml]
needs_config: true
evidence: [{pom.xml: <artifactId>maven-pmd-plugin<}]
args: net.sourceforge.pmd.cli.PmdCli check --no-progress --no-cache --encoding=UTF-8 --format=json
output:
  - {json: files.violations, file: filename, line: beginline, column: begincolumn, rule: rule,
     message: description}
  - {json: processingErrors, file: filename, rule: "syntax{none}", message: message}
error_codes: [1, 2]
defer: UnnecessaryImport Unused*
suppressions:
  markers: [NOPMD, CPD-O]
  form: // NOPMD <reason>
  directives:
    - pattern: '\bNOPMD\b'
    - {covers: opens-range, pattern: '\bCPD-OFF\b'}
    - {covers: closes-range, pattern: '\bCPD-ON\b'}
---
project:
  pom.xml: >
    <project><modelVersion>4.0.0</modelVersion><groupId>a</groupId><artifactId>a</artifactId>
    <version>1</version><build><plugins><plugin><artifactId>maven-pmd-plugin</artifactId>
    <version>3.28.0</version></plugin></plugins></build></project>
file: src/main/java/A.java
named_file: true
clean: "class A {}\n"
faulty: "class A { private int a; }\n"
finding: 1 UnusedPrivateField
comment: "// note\n"
invalid: "class A {\n"
