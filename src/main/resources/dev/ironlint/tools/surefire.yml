about: Runs a Maven project's unit tests
program: maven
install: maven
env: [JAVA_HOME, MAVEN_OPTS, MAVEN_ARGS, MAVEN_USER_HOME]
kind: tests
files: ["*.{java,kt}", pom.xml, "**/src/{main,test}/resources/**"]
runs_at: [pom.xml]
workspace: [{pom.xml: <module>}]
needs_config: true
evidence: [{pom.xml: junit|testng|surefire}]
# Failing tests must not keep later modules from being tested. So only a broken build exits 1.
# Checks of style and licences are often bound to an earlier phase, where an old finding, or a
# policy file with no licence header, would keep any test from running.
args: >
  -q -B test -Dmaven.test.failure.ignore=true -DtrimStackTrace=true -Dcheckstyle.skip -Dpmd.skip
  -Dcpd.skip -Dspotbugs.skip -Dspotless.check.skip -Dfmt.skip -Dformatter.skip
  -Dspring-javaformat.skip -Drat.skip -Dlicense.skip
output:
  regex: '^(?:\[ERROR] )?(?!Tests run:)(?<rule>\S.*?) +(?:-- )?Time elapsed: .*<<< (?:FAILURE|ERROR)!\n(?<message>(?:.+\n){0,8}+)'
always_fails: true
error_codes: [1]
---
project:
  pom.xml: >
    <project><modelVersion>4.0.0</modelVersion><groupId>a</groupId><artifactId>a</artifactId>
    <version>1</version><properties><maven.compiler.release>17</maven.compiler.release></properties>
    <dependencies><dependency><groupId>junit</groupId><artifactId>junit</artifactId>
    <version>4.13.2</version></dependency></dependencies><build><plugins>
    <plugin><artifactId>maven-compiler-plugin</artifactId><version>3.14.0</version></plugin>
    <plugin><artifactId>maven-surefire-plugin</artifactId><version>3.5.3</version></plugin>
    <plugin><groupId>org.apache.rat</groupId><artifactId>apache-rat-plugin</artifactId>
    <version>0.16.1</version><executions><execution><phase>validate</phase>
    <goals><goal>check</goal></goals></execution></executions></plugin>
    </plugins></build></project>
file: src/test/java/ATest.java
named_file: true
clean: "public class ATest { @org.junit.Test public void sum() {} }\n"
faulty: "public class ATest { @org.junit.Test public void sum() { org.junit.Assert.fail(); } }\n"
finding: ATest.sum
comment: "// note\n"
invalid: "public class ATest {\n"
