package io.rollcall.internal.gateway.postgres;

import static java.util.Objects.requireNonNull;

import io.rollcall.internal.catalog.Rights;
import io.rollcall.internal.gateway.connections.ClientConnection;
import io.rollcall.internal.gateway.pgcatalog.SessionFacts;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.RollcallException;
import io.rollcall.internal.protocol.Setting;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A session's settings under PostgreSQL's names: its own, Rollcall's, and the schema in use. */
final class SessionParameters {
  private static final String SEARCH_PATH = "search_path";
  private static final String TIME_ZONE = "TimeZone";
  private static final int MAX_COUNT = 100;
  private static final int MAX_LENGTH = 1000;

  private final ClientConnection connection;
  private final Replies replies;
  private final Map<String, String> values = new HashMap<>();
  private final Map<String, String> reported = new HashMap<>();
  private Map<String, String> initial = Map.of();

  SessionParameters(ClientConnection connection, Replies replies, String user, String version) {
    this.connection = connection;
    this.replies = replies;
    Stream.of(SessionParameter.values()).forEach(each -> values.put(each.key(), each.initial));
    values.put(SessionParameter.SESSION_AUTHORIZATION.key(), user);
    values.put(
        SessionParameter.SERVER_VERSION.key(),
        SessionFacts.POSTGRES_VERSION + " (Rollcall " + version + ")");
    values.put(
        SessionParameter.IS_SUPERUSER.key(),
        connection.rights().has(Rights.Role.ADMIN) ? "on" : "off");
  }

  /** A name with a dot is an application's own. */
  static boolean exists(String name) {
    return SessionParameter.find(name).isPresent()
        || Setting.find(name).isPresent()
        || name.equalsIgnoreCase(SEARCH_PATH)
        || name.contains(".");
  }

  static String keyOf(String name) {
    return Setting.find(name).map(Setting::key).orElse(name.toLowerCase(Locale.ROOT));
  }

  static String spelling(String name) {
    return name.equalsIgnoreCase(TIME_ZONE)
        ? TIME_ZONE
        : SessionParameter.find(name).map(each -> each.spelling).orElse(name);
  }

  /** Takes the settings of the first message. */
  void begin(Map<String, String> sent) {
    sent.forEach(
        (name, value) -> {
          // psql names its terminal's encoding, and then follows the one that we report.
          if (!name.equalsIgnoreCase(SessionParameter.CLIENT_ENCODING.spelling)) {
            set(name, value);
          }
        });
    initial = snapshot();
  }

  String get(String name) {
    String key = keyOf(name);
    String value = values.containsKey(key) ? values.get(key) : snapshot().get(key);
    if (value == null) {
      throw unknown(name);
    }
    return value.isEmpty() && key.startsWith("transaction_") ? get("default_" + key) : value;
  }

  /** By their usual spellings. */
  Map<String, String> all() {
    Map<String, String> all = new TreeMap<>();
    snapshot().keySet().forEach(key -> all.put(spelling(key), get(key)));
    all.put(TIME_ZONE, get(TIME_ZONE));
    return all;
  }

  /** Null is the value with which the session began. */
  void set(String name, @Nullable String value) {
    String key = keyOf(name);
    if (!exists(name)) {
      throw unknown(name);
    }
    if (value == null) {
      put(key, initial.getOrDefault(key, ""));
      return;
    }
    if (value.length() > MAX_LENGTH
        || key.length() > MAX_LENGTH
        || (values.size() >= MAX_COUNT && key.contains(".") && !values.containsKey(key))) {
      throw ErrorCode.LIMIT_EXCEEDED.error(
          "A session has at most %d settings, of %,d characters each.", MAX_COUNT, MAX_LENGTH);
    }
    String normal = SessionParameter.find(name).map(each -> each.normalize(value)).orElse(value);
    if (key.endsWith("transaction_isolation") && !normal.startsWith("read")) {
      replies.warning(
          "01000", "Rollcall has no transactions, so each statement sees the data as it is then.");
    }
    if (key.equals(SEARCH_PATH)) {
      useFirstOf(value);
    } else {
      put(key, normal);
    }
  }

  long statementTimeoutMillis() {
    return SessionParameter.millis(get(SessionParameter.STATEMENT_TIMEOUT.key()));
  }

  Map<String, String> snapshot() {
    Map<String, String> all = new HashMap<>(values);
    Stream.of(Setting.values())
        .forEach(each -> all.put(each.key(), connection.settings().get(each)));
    all.put(SEARCH_PATH, connection.schema());
    return all;
  }

  void restore(Map<String, String> earlier) {
    snapshot()
        .forEach(
            (key, value) -> {
              if (!value.equals(earlier.getOrDefault(key, ""))) {
                put(key, earlier.getOrDefault(key, ""));
              }
            });
  }

  void resetAll() {
    restore(initial);
  }

  void reportChanges() {
    for (SessionParameter each : SessionParameter.values()) {
      if (each.isReported()) {
        report(each.spelling, requireNonNull(values.get(each.key())));
      }
    }
    report(TIME_ZONE, connection.settings().get(Setting.TIME_ZONE));
  }

  private void report(String name, String value) {
    if (!value.equals(reported.put(name, value))) {
      replies.parameterStatus(name, value);
    }
  }

  private void put(String key, String value) {
    if (key.equals(SEARCH_PATH)) {
      tryToUse(value);
    } else if (Setting.find(key).isPresent()) {
      connection.set(key, value);
    } else {
      values.put(key, value);
    }
  }

  /**
   * Rollcall looks names up in one schema. As in PostgreSQL, one that does not exist is no error.
   */
  private void useFirstOf(String path) {
    List<String> schemas =
        Stream.of(path.split(",", -1))
            .map(each -> each.strip().replace("\"", ""))
            .filter(each -> !Set.of("", "$user", "pg_catalog", "pg_temp").contains(each))
            .toList();
    if (schemas.stream().noneMatch(this::tryToUse) && !schemas.isEmpty()) {
      replies.warning(
          "01000",
          "No schema of that search_path exists, so it stays " + connection.schema() + ".");
    }
  }

  private boolean tryToUse(String schema) {
    try {
      connection.useSchema(schema);
      return true;
    } catch (RollcallException e) {
      if (e.code() != ErrorCode.UNKNOWN_NAME) {
        throw e;
      }
      return false;
    }
  }

  private static RollcallException unknown(String name) {
    return ErrorCode.UNKNOWN_NAME.error("There is no setting '%.100s'; SHOW ALL lists them.", name);
  }
}
