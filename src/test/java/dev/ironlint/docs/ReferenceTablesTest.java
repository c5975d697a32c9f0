package dev.ironlint.docs;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** Holds the manual's generated tables to their sources, or with -Ddocs.rewrite writes them. */
class ReferenceTablesTest {
  private static final Pattern TABLE =
      Pattern.compile("(?s)(<!-- generated: ([a-z-]+) -->\n).*?(<!-- end -->)");

  private final Map<String, String> tables = ReferenceTables.all();

  @Test
  void eachTableIsAsItsSourceHasIt() throws IOException {
    for (Page page : Page.all()) {
      String current =
          TABLE
              .matcher(page.text())
              .replaceAll(
                  old -> "$1\n" + Matcher.quoteReplacement(tables.get(old.group(2))) + "\n$3");
      if (Boolean.getBoolean("docs.rewrite") && !current.equals(page.text())) {
        Files.writeString(page.file(), current);
      }

      assertThat(Page.at(page.file()).text())
          .as("%s is stale. Run: mvn test -Dtest=ReferenceTablesTest -Ddocs.rewrite=true", page)
          .isEqualTo(current);
    }
  }

  @Test
  void eachTableIsOnOnePage() throws IOException {
    var shown =
        Page.all().stream()
            .flatMap(page -> TABLE.matcher(page.text()).results())
            .map(table -> table.group(2));

    assertThat(shown).containsExactlyInAnyOrderElementsOf(tables.keySet());
  }
}
