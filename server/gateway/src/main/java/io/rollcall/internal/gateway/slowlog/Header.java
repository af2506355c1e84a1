package io.rollcall.internal.gateway.slowlog;

import java.math.BigDecimal;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The comment lines that open an entry. */
final class Header {
  private static final int MAX_NUMBER_LENGTH = 40;
  private static final String TIME = "# Time:";
  private static final String ACCOUNT = "# User@Host:";
  private static final String DURATION = "# Query_time:";

  /** Other lines may quote a statement or a plan, in which anything can look like a pair. */
  private static final Set<String> FIRST_OF_PAIRS =
      Set.of(
          "Query_time",
          "Thread_id",
          "Schema",
          "Rows_affected",
          "Succ",
          "Result_rows",
          "Cop_time",
          "Process_time",
          "Wait_time",
          "Backoff_time",
          "LockKeys_time",
          "Request_count",
          "Prewrite_time",
          "Total_keys",
          "Process_keys");

  final long offset;
  final long line;
  @Nullable LogTime time;
  @Nullable String user;
  @Nullable String client;

  /** Empty if the entry says that there was none. */
  @Nullable String db;

  double millis;
  @Nullable Double lockMillis;
  @Nullable Long rowsSent;
  @Nullable Long rowsAffected;
  @Nullable Long rowsExamined;
  @Nullable Boolean failed;
  boolean ofTidb;

  /** TiDB's own, made before the statement lost its line breaks. */
  @Nullable String digest;

  /** What is wrong with it, as the end of a sentence. */
  @Nullable String damage;

  private boolean hasTime;
  private boolean hasAccount;
  private boolean hasDuration;

  Header(long offset, long line) {
    this.offset = offset;
    this.line = line;
  }

  boolean hasDuration() {
    return hasDuration;
  }

  /** Whether it has one of the lines that come first. */
  boolean hasOpening() {
    return hasTime || hasAccount;
  }

  /** Whether the line cannot go on this header, and so opens another. */
  boolean isFollowedBy(String text) {
    return text.startsWith(TIME)
        || (text.startsWith(ACCOUNT) && (!hasTime || hasAccount || hasDuration))
        || (text.startsWith(DURATION) && hasDuration);
  }

  /** Whether a line that starts with # is TiDB's statement, which began with such a comment. */
  boolean isFollowedByStatement(String text) {
    return ofTidb && text.stripTrailing().endsWith(";") && !text.startsWith("# Prev_stmt:");
  }

  void read(String text) {
    int colon = text.indexOf(':');
    if (colon < 0 || !text.startsWith("# ")) {
      return;
    }
    String key = text.substring(2, colon);
    switch (key) {
      case "Time" -> readTime(text.substring(colon + 1));
      case "User@Host" -> readAccount(text.substring(colon + 1).strip());
      case "User" -> readOldAccount(text.substring(colon + 1).strip());
      case "DB" -> db = text.substring(colon + 1).strip();
      case "Digest" -> digest = text.substring(colon + 1).strip();
      case "Txn_start_ts", "Conn_ID", "Is_internal" -> ofTidb = true;
      default -> {
        if (FIRST_OF_PAIRS.contains(key)) {
          readPairs(text);
        }
      }
    }
  }

  private void readTime(String value) {
    hasTime = true;
    // Old versions of Percona Server go on without a line break.
    int account = value.indexOf(ACCOUNT);
    time = LogTime.parse((account < 0 ? value : value.substring(0, account)).strip());
    if (time == null) {
      damage = "its Time cannot be read";
    }
    if (account >= 0) {
      read(value.substring(account));
    }
  }

  /** As in {@code account[user] @ host [address] Id: 7}, where any part may be empty. */
  private void readAccount(String value) {
    hasAccount = true;
    int at = value.indexOf("] @ ");
    int open = at < 0 ? -1 : value.lastIndexOf('[', at);
    if (open < 0) {
      readOldAccount(value.replace(" ", ""));
      return;
    }
    user = either(value.substring(open + 1, at), value.substring(0, open));
    int address = value.indexOf('[', at);
    int close = value.indexOf(']', Math.max(address, 0));
    if (address >= 0 && close >= 0) {
      client = either(value.substring(at + 4, address), value.substring(address + 1, close));
    }
  }

  private void readOldAccount(String value) {
    int at = value.lastIndexOf('@');
    user = either(at < 0 ? value : value.substring(0, at), "");
    client = at < 0 ? null : either(value.substring(at + 1), "");
  }

  /** A key is a word that ends with a colon; its value reaches to the next key. */
  private void readPairs(String text) {
    String key = null;
    int valueStart = 0;
    for (int colon = text.indexOf(':'); colon >= 0; colon = text.indexOf(':', colon + 1)) {
      if (colon + 1 == text.length() || text.charAt(colon + 1) <= ' ') {
        int keyStart = colon;
        while (keyStart > valueStart && text.charAt(keyStart - 1) > ' ') {
          keyStart--;
        }
        if (key != null) {
          readPair(key, text.substring(valueStart, keyStart).strip());
        }
        key = text.substring(keyStart, colon);
        valueStart = colon + 1;
      }
    }
    if (key != null) {
      readPair(key, text.substring(valueStart).strip());
    }
    if (!hasDuration && text.startsWith(DURATION)) {
      readPair("Query_time", "");
    }
  }

  private void readPair(String key, String value) {
    switch (key) {
      case "Query_time" -> {
        hasDuration = true;
        millis = seconds(key, value);
      }
      case "Lock_time", "LockKeys_time" -> lockMillis = seconds(key, value);
      case "Schema" -> db = value;
      case "Rows_sent", "Result_rows" -> rowsSent = count(key, value);
      case "Rows_affected" -> rowsAffected = count(key, value);
      case "Rows_examined", "Process_keys", "Processed_keys" -> rowsExamined = count(key, value);
      case "Last_errno", "Errno" -> failed = !value.equals("0");
      case "Succ" -> failed = !value.equals("true");
      default -> {}
    }
  }

  /** In milliseconds. */
  private double seconds(String key, String value) {
    try {
      if (!value.startsWith("-") && value.length() <= MAX_NUMBER_LENGTH) {
        // In decimal, because 0.726052 * 1000 is 726.0519999999999 in binary.
        double parsed = new BigDecimal(value).scaleByPowerOfTen(3).doubleValue();
        if (Double.isFinite(parsed)) {
          return parsed;
        }
      }
    } catch (NumberFormatException | ArithmeticException e) {
      // Told below.
    }
    damage = "its " + key + " is not a number of seconds";
    return 0;
  }

  /** Null for -1, which servers also print unsigned. */
  private @Nullable Long count(String key, String value) {
    if (!isDigits(value) && !value.equals("-1")) {
      damage = "its " + key + " is not a whole number";
    }
    return isDigits(value) && value.length() <= 18 ? Long.valueOf(value) : null;
  }

  private static boolean isDigits(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) < '0' || text.charAt(i) > '9') {
        return false;
      }
    }
    return !text.isEmpty();
  }

  private static @Nullable String either(String first, String second) {
    String chosen = first.isBlank() ? second.strip() : first.strip();
    return chosen.isEmpty() ? null : chosen;
  }
}
