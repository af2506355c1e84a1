package io.rollcall.internal.protocol;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** What {@code SET} and the JDBC URL can change for a connection. */
public enum Setting {
  NODE_TIMEOUT_MS("10000", "How long a node may make no progress before it counts as missing"),
  PARTIAL_RESULTS("false", "Answer without missing nodes, and name them in a warning"),
  PUSH_DOWN("true", "Filter and aggregate on the nodes; false ships bare scans, to compare"),
  SLOW_THRESHOLD_MS("300", "How long a statement takes before it enters cluster.slow_query"),
  TIME_ZONE("UTC", "The zone in which moments are read, shown and cut into days");

  private final String defaultValue;
  private final String description;

  Setting(String defaultValue, String description) {
    this.defaultValue = defaultValue;
    this.description = description;
  }

  /** Also finds a setting by PostgreSQL's name for it. */
  public static Optional<Setting> find(String key) {
    if (key.equalsIgnoreCase("TimeZone")) {
      return Optional.of(TIME_ZONE);
    }
    return Arrays.stream(values()).filter(each -> each.key().equalsIgnoreCase(key)).findFirst();
  }

  public String key() {
    return name().toLowerCase(Locale.ROOT);
  }

  public String defaultValue() {
    return defaultValue;
  }

  public String description() {
    return description;
  }

  public boolean isFlag() {
    return this == PARTIAL_RESULTS || this == PUSH_DOWN;
  }

  /** The one spelling of a value. Refuses what the setting cannot be. */
  public String normalize(String value) {
    if (this == TIME_ZONE) {
      return ZoneNames.normalize(value);
    }
    String text = value.strip().toLowerCase(Locale.ROOT);
    if (isFlag()) {
      return switch (text) {
        case "true", "on", "1" -> "true";
        case "false", "off", "0" -> "false";
        default -> throw refusal("true or false", value);
      };
    }
    int least = this == NODE_TIMEOUT_MS ? 1 : 0;
    if (!text.matches("[0-9]{1,9}") || Integer.parseInt(text) < least) {
      throw refusal("a number of milliseconds from " + least + " to 999999999", value);
    }
    return Integer.toString(Integer.parseInt(text));
  }

  private RollcallException refusal(String expected, String value) {
    return ErrorCode.INVALID_ARGUMENT.error("%s must be %s, not '%s'.", key(), expected, value);
  }
}
