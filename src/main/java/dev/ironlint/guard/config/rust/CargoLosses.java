package dev.ironlint.guard.config.rust;

import dev.ironlint.guard.config.model.Loss;
import dev.ironlint.guard.config.model.Settings;
import dev.ironlint.guard.config.source.Values;
import java.util.List;

/** Tells the losses of one manifest's crate that only follow the way in which it is built. */
public record CargoLosses(CargoBuilds builds, String manifest, Settings before, Settings after) {
  public boolean followsTheBuilds(Loss loss) {
    return switch (loss.name()) {
      case ClippyOptions.MSRV -> after.value(loss.name()).text().filter(builds::use).isPresent();
      case RustLints.CHECK_CFG -> {
        List<String> known = Values.strings(before.value(loss.name()));
        yield Values.strings(after.value(loss.name())).stream()
            .filter(declared -> !known.contains(declared))
            .allMatch(
                declared ->
                    declared.matches("cfg\\(\\w+\\)")
                        && builds.set(declared.substring("cfg(".length(), declared.length() - 1)));
      }
      default ->
          loss.before().equals("deny")
              && loss.after().equals("warn")
              && builds.failOnWarning(loss.name(), manifest);
    };
  }
}
