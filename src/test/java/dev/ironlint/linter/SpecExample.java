package dev.ironlint.linter;

import dev.ironlint.json.Json;
import dev.ironlint.linter.spec.SpecIndex;
import dev.ironlint.linter.spec.Specs;
import dev.ironlint.testing.RealTools;
import dev.ironlint.testing.Sandbox;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The examples of one spec, for the newest version of its tool or for the previous one. */
record SpecExample(String linter, Json example, boolean previous) {
  static Stream<SpecExample> all() {
    String only = System.getenv().getOrDefault("TOOLS", ".*");
    return Specs.names().stream().filter(name -> name.matches(only)).flatMap(SpecExample::of);
  }

  private static Stream<SpecExample> of(String linter) {
    Json newest = SpecIndex.document(linter, 1);
    Map<String, Json> earlier = new HashMap<>(newest.members());
    earlier.putAll(newest.get("previous").members());
    return Stream.of(
            new SpecExample(linter, newest, false),
            new SpecExample(linter, new Json.Obj(earlier), true))
        .limit(newest.has("previous") ? 2 : 1);
  }

  String text(String key) {
    return example.string(key);
  }

  Map<String, String> files(String key) {
    Json files = example.get(key);
    return files.members().keySet().stream().collect(Collectors.toMap(name -> name, files::string));
  }

  String extension() {
    return text("file").substring(text("file").lastIndexOf('.'));
  }

  /** Gives the sandbox the tool, in the version that the example pins. */
  void install(Sandbox box) {
    box.env.put("JAVA_HOME", System.getProperty("java.home"));
    box.env.put("PATH", box.env.get("PATH") + ":" + System.getenv("PATH"));
    if (example.has("needs")) {
      RealTools.equipWith(box, previous ? "linters-previous" : "linters");
    } else {
      RealTools.equip(box);
    }
  }

  @Override
  public String toString() {
    return linter + (previous ? " (previous version)" : "");
  }
}
