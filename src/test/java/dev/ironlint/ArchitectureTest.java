package dev.ironlint;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.library.dependencies.SliceAssignment;
import com.tngtech.archunit.library.dependencies.SliceIdentifier;
import dev.ironlint.agent.Agent;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ArchitectureTest {
  /** From the top down; "" is the package of Main. */
  private static final List<Set<String>> ROWS =
      List.of(
          Set.of(""),
          Set.of("server"),
          Set.of("cli"),
          Set.of("setup", "report"),
          Set.of("harness"),
          Set.of("gate"),
          Set.of("check", "guard"),
          Set.of("shell.effects"),
          Set.of("linter", "trust", "log", "edit", "resident"),
          Set.of("git"),
          Set.of("verdict"),
          Set.of("policy", "change", "agent"),
          Set.of("glob", "syntax", "shell", "os", "json"),
          Set.of("text"));

  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.ironlint");

  @Test
  void aPackageImportsOnlyFromRowsBelowItsOwn() {
    var upward =
        PRODUCT.stream()
            .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
            .filter(use -> use.getTargetClass().getPackageName().startsWith("dev.ironlint"))
            .filter(use -> !area(use.getOriginClass()).equals(area(use.getTargetClass())))
            .filter(use -> row(use.getTargetClass()) <= row(use.getOriginClass()));

    assertThat(upward).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"gate", "guard", "linter", "report", "shell"})
  void thePartsOfAPackageFormNoCycle(String area) {
    slices()
        .matching("dev.ironlint.(**)")
        .should()
        .beFreeOfCycles()
        .check(PRODUCT.that(JavaClass.Predicates.resideInAPackage("dev.ironlint." + area + "..")));
  }

  /** A nested class counts as part of the class around it. */
  @Test
  void noTwoClassesOfTheGateDependOnEachOtherInACircle() {
    SliceAssignment byFile =
        new SliceAssignment() {
          @Override
          public SliceIdentifier getIdentifierOf(JavaClass type) {
            return area(type).equals("gate") && type.getPackageName().startsWith("dev.ironlint")
                ? SliceIdentifier.of(type.getName().split("\\$")[0])
                : SliceIdentifier.ignore();
          }

          @Override
          public String getDescription() {
            return "the gate's files";
          }
        };

    slices().assignedFrom(byFile).should().beFreeOfCycles().check(PRODUCT);
  }

  @Test
  void eachFileHasANameOfItsOwn() {
    assertThat(PRODUCT.stream().filter(JavaClass::isTopLevelClass).map(JavaClass::getSimpleName))
        .doesNotHaveDuplicates();
  }

  @Test
  void theGateNamesNoAgent() {
    var named =
        PRODUCT.stream()
            .filter(type -> area(type).equals("gate"))
            .flatMap(type -> type.getFieldAccessesFromSelf().stream())
            .filter(access -> access.getTargetOwner().isEquivalentTo(Agent.class));

    assertThat(named).isEmpty();
  }

  @Test
  void noStaticFieldCanBeReassigned() {
    fields().that().areStatic().should().beFinal().check(PRODUCT);
  }

  private static String area(JavaClass type) {
    if (type.getPackageName().equals("dev.ironlint.shell.effects")) {
      return "shell.effects";
    }
    String[] parts = type.getPackageName().split("\\.");
    return parts.length > 2 ? parts[2] : "";
  }

  private static int row(JavaClass type) {
    return IntStream.range(0, ROWS.size())
        .filter(row -> ROWS.get(row).contains(area(type)))
        .findFirst()
        .orElseThrow(() -> new AssertionError("no row for " + type));
  }
}
