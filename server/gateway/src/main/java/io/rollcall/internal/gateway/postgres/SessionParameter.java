package io.rollcall.internal.gateway.postgres;

import io.rollcall.internal.protocol.ErrorCode;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** PostgreSQL's settings that clients send or ask for, beside Rollcall's own. */
enum SessionParameter {
  APPLICATION_NAME("application_name", "", any()),
  CLIENT_ENCODING("client_encoding", "UTF8", only("utf-?8|unicode|sql_ascii")),
  DATESTYLE("DateStyle", "ISO, MDY", only("iso(, *(mdy|ymd|us))?|(mdy|ymd|us)(, *iso)?")),
  DEFAULT_TRANSACTION_READ_ONLY("default_transaction_read_only", "off", flag()),
  IN_HOT_STANDBY("in_hot_standby", "off", fixed()),
  INTEGER_DATETIMES("integer_datetimes", "on", fixed()),
  INTERVALSTYLE("IntervalStyle", "postgres", only("postgres")),
  IS_SUPERUSER("is_superuser", "off", fixed()),
  SERVER_ENCODING("server_encoding", "UTF8", fixed()),
  SERVER_VERSION("server_version", "", fixed()),
  SESSION_AUTHORIZATION("session_authorization", "", fixed()),
  STANDARD_CONFORMING_STRINGS("standard_conforming_strings", "on", only("on|true|1")),

  // Those from here on are not reported when they change.
  BYTEA_OUTPUT("bytea_output", "hex", only("hex")),
  CLIENT_MIN_MESSAGES("client_min_messages", "notice", any()),
  DEFAULT_TRANSACTION_ISOLATION("default_transaction_isolation", "read committed", isolation()),
  EXTRA_FLOAT_DIGITS("extra_float_digits", "1", any()),
  IDLE_IN_TRANSACTION_SESSION_TIMEOUT("idle_in_transaction_session_timeout", "0", any()),
  JIT("jit", "off", flag()),
  LC_COLLATE("lc_collate", "C", fixed()),
  LC_CTYPE("lc_ctype", "C.UTF-8", fixed()),
  LC_MESSAGES("lc_messages", "C", any()),
  LC_MONETARY("lc_monetary", "C", any()),
  LOCK_TIMEOUT("lock_timeout", "0", any()),
  MAX_IDENTIFIER_LENGTH("max_identifier_length", "128", fixed()),
  MAX_INDEX_KEYS("max_index_keys", "32", fixed()),
  ROLE("role", "none", only("none")),
  ROW_SECURITY("row_security", "on", flag()),
  SERVER_VERSION_NUM("server_version_num", "150000", fixed()),
  STATEMENT_TIMEOUT(
      "statement_timeout",
      "0",
      (parameter, value) -> millis(value) == 0 ? "0" : millis(value) + "ms"),
  SYNCHRONOUS_COMMIT("synchronous_commit", "on", any()),

  // These two are empty where their defaults hold.
  TRANSACTION_ISOLATION("transaction_isolation", "", isolation()),
  TRANSACTION_READ_ONLY("transaction_read_only", "", flag());

  private static final Pattern DURATION = Pattern.compile("([0-9]{1,9}) *(ms|s|min|h|d|)");

  final String spelling;
  final String initial;

  @SuppressWarnings("ImmutableEnumChecker") // They keep nothing.
  private final Check check;

  /** Gives the one spelling of a value, or refuses it. */
  private interface Check {
    String apply(SessionParameter parameter, String value);
  }

  SessionParameter(String spelling, String initial, Check check) {
    this.spelling = spelling;
    this.initial = initial;
    this.check = check;
  }

  static Optional<SessionParameter> find(String name) {
    return Stream.of(values()).filter(each -> each.spelling.equalsIgnoreCase(name)).findFirst();
  }

  String key() {
    return name().toLowerCase(Locale.ROOT);
  }

  boolean isReported() {
    return compareTo(BYTEA_OUTPUT) < 0;
  }

  String normalize(String value) {
    return check.apply(this, value.strip());
  }

  static long millis(String duration) {
    Matcher parts = DURATION.matcher(duration);
    if (!parts.matches()) {
      throw ErrorCode.INVALID_ARGUMENT.error(
          "A timeout is a number of ms, s, min, h or d, not '%.40s'.", duration);
    }
    long unit =
        Map.of("s", 1000L, "min", 60_000L, "h", 3_600_000L, "d", 86_400_000L)
            .getOrDefault(parts.group(2), 1L);
    return Math.min(Long.parseLong(parts.group(1)) * unit, 999_999_999);
  }

  private static Check any() {
    return (parameter, value) -> value;
  }

  private static Check fixed() {
    return (parameter, value) -> {
      throw ErrorCode.UNSUPPORTED.error("The setting %s cannot be changed.", parameter.spelling);
    };
  }

  /** For a setting of which we have one value, in any of its spellings. */
  private static Check only(String spellings) {
    return (parameter, value) -> {
      if (!value.toLowerCase(Locale.ROOT).replace("'", "").matches(spellings)) {
        throw ErrorCode.UNSUPPORTED.error(
            "Rollcall's %s is always '%s', and cannot be '%.40s'.",
            parameter.spelling, parameter.initial, value);
      }
      return parameter.initial;
    };
  }

  private static Check flag() {
    return (parameter, value) -> flag(parameter.spelling, value) ? "on" : "off";
  }

  static boolean flag(String name, String value) {
    return switch (value.toLowerCase(Locale.ROOT)) {
      case "on", "true", "yes", "1" -> true;
      case "off", "false", "no", "0" -> false;
      default ->
          throw ErrorCode.INVALID_ARGUMENT.error("%s must be on or off, not '%.40s'.", name, value);
    };
  }

  private static Check isolation() {
    return (parameter, value) -> {
      String level = value.toLowerCase(Locale.ROOT);
      if (!level.matches("read (un)?committed|repeatable read|serializable")) {
        throw ErrorCode.INVALID_ARGUMENT.error("There is no isolation level '%.40s'.", value);
      }
      return level;
    };
  }
}
