package dev.ironlint.agent;

import dev.ironlint.json.Json;
import dev.ironlint.json.JsonWriter;

/**
 * A setting by which an agent stops running IronLint's hooks.
 *
 * @param setting its keys, with dots between
 */
public record OffSwitch(String setting, When when) {
  /** The values that turn the hooks off. */
  public enum When {
    NOT_FALSE("is set"),
    /** The same, in a setting that only an administrator's file can make. */
    MANAGED_NOT_FALSE("is set"),
    FALSE("is false"),
    /** A list, to which every settings file adds. */
    NAMES_IRONLINT("names IronLint's hook");

    private final String wording;

    When(String wording) {
      this.wording = wording;
    }
  }

  /** JSON null if the settings do not have it. */
  public Json valueIn(Json settings) {
    Json value = settings;
    for (String key : setting.split("\\.", -1)) {
      value = value.get(key);
    }
    return value;
  }

  public boolean turnsHooksOff(Json settings) {
    Json value = valueIn(settings);

    return switch (when) {
      case NOT_FALSE, MANAGED_NOT_FALSE -> !value.isFalse() && !(value instanceof Json.Null);
      case FALSE -> value.isFalse();
      case NAMES_IRONLINT -> JsonWriter.compact(value).contains("ironlint");
    };
  }

  /** A clause that says what is wrong when it turns the hooks off. */
  public String description() {
    return setting + " " + when.wording;
  }
}
