package dev.ironlint.guard.verdicts.runners;

import dev.ironlint.guard.config.source.BrokenConfig;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/**
 * Reads a Maven POM as {@code properties.NAME} and {@code PLUGIN.ELEMENT}. A profile counts only if
 * it can be active without being asked for.
 */
final class PomLeaves {
  private static final int MAX_DEPTH = 100;
  private static final Pattern PROPERTY = Pattern.compile("\\$\\{([^}]*)}");
  private static final Pattern LINTER = Pattern.compile(".*(checkstyle|pmd|spotbugs|spotless).*");

  private record Tag(String name, String text, List<Tag> children) {
    Stream<Tag> named(String wanted) {
      return children.stream().filter(child -> child.name.equals(wanted));
    }

    String textOf(String child) {
      return named(child).map(Tag::text).findFirst().orElse("");
    }
  }

  private final Map<String, String> properties = new HashMap<>();
  private final List<ConfigLeaf> leaves = new ArrayList<>();

  private PomLeaves() {}

  static List<ConfigLeaf> in(String path, String text) {
    Tag project;
    try {
      XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
      factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
      XMLStreamReader reader = factory.createXMLStreamReader(new StringReader(text));
      reader.nextTag();
      project = read(reader, 0);
    } catch (XMLStreamException e) {
      throw new BrokenConfig(path, "it is not well-formed XML");
    }
    PomLeaves pom = new PomLeaves();
    List<Tag> parts =
        Stream.concat(
                Stream.of(project),
                project
                    .named("profiles")
                    .flatMap(all -> all.children().stream())
                    .filter(PomLeaves::isActive))
            .toList();
    parts.stream()
        .flatMap(part -> part.named("properties"))
        .flatMap(all -> all.children().stream())
        .forEach(property -> pom.properties.put(property.name(), property.text()));
    new TreeMap<>(pom.properties).forEach((name, value) -> pom.add("properties." + name, value, 0));
    parts.stream().flatMap(part -> part.named("build")).forEach(pom::findPlugins);
    return pom.leaves;
  }

  private static Tag read(XMLStreamReader reader, int depth) throws XMLStreamException {
    if (depth > MAX_DEPTH) {
      throw new XMLStreamException();
    }
    String name = reader.getLocalName();
    StringBuilder text = new StringBuilder();
    List<Tag> children = new ArrayList<>();
    while (reader.next() != XMLStreamConstants.END_ELEMENT) {
      if (reader.isStartElement()) {
        children.add(read(reader, depth + 1));
      } else if (reader.isCharacters()) {
        text.append(reader.getText());
      }
    }
    return new Tag(name, text.toString().strip(), children);
  }

  private static boolean isActive(Tag profile) {
    return profile
        .named("activation")
        .anyMatch(
            activation ->
                activation.textOf("activeByDefault").equals("true")
                    || activation
                        .named("property")
                        .anyMatch(property -> property.textOf("name").startsWith("!")));
  }

  private void findPlugins(Tag tag) {
    if (!tag.name().equals("plugin")) {
      tag.children().forEach(this::findPlugins);
      return;
    }
    String id = tag.textOf("artifactId");
    String prefix = (LINTER.matcher(id).matches() ? "lint" : id) + ".";
    leaves.add(new ConfigLeaf(prefix + ConfigLeaf.SUITE, "", true, -1));
    addAll(prefix, tag, 0);
  }

  /** An execution other than the default one runs beside it. */
  private void addAll(String prefix, Tag tag, int suite) {
    boolean own =
        tag.name().equals("execution")
            && prefix.contains("surefire")
            && !tag.textOf("id").equals("default-test");
    int number = own ? leaves.size() + 1 : suite;
    if (tag.children().isEmpty()) {
      add(prefix + tag.name(), tag.text(), number);
    } else if (!tag.name().matches("dependencies|systemPropertyVariables|environmentVariables")) {
      tag.children().forEach(child -> addAll(prefix, child, number));
    }
  }

  private void add(String key, String text, int suite) {
    String value =
        PROPERTY
            .matcher(text)
            .replaceAll(
                name ->
                    Matcher.quoteReplacement(properties.getOrDefault(name.group(1), name.group())));
    if (!value.isEmpty()) {
      leaves.add(
          new ConfigLeaf(key, value, !value.contains("${") && !value.startsWith("%regex"), suite));
    }
  }
}
