package io.rollcall.internal.gateway.slowlog;

import io.rollcall.node.internal.statement.RedactableSql;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What follows a header: perhaps {@code use} and {@code SET timestamp}, then the statement. */
final class Body {
  static final String COMMAND = "# administrator command:";

  private static final int MAX_LENGTH = Lines.MAX_LINE_BYTES;
  private static final Pattern SETTINGS =
      Pattern.compile(
          "SET (?=\\w)(?:last_insert_id=\\d+,?)?(?:insert_id=\\d+,?)?(?:timestamp=(\\d{1,11})(?:\\.(\\d+))?)?;\\s*");

  private final StringBuilder text = new StringBuilder();
  private @Nullable String useLine;
  private @Nullable Long timestamp;
  private boolean hasSettings;
  private boolean cut;

  /** The length of the text up to the last line that ends with a semicolon; 0 if there is none. */
  private int closedLength;

  /** The first line with text after that; 0 if there is none. */
  private long openLine;

  /** The database that a line {@code use name;} names; null for any other line. */
  static @Nullable String usedBy(String line) {
    if (!line.startsWith("use ") || !line.stripTrailing().endsWith(";")) {
      return null;
    }
    String name = line.substring("use ".length(), line.lastIndexOf(';')).strip();
    return name.length() > 1 && name.startsWith("`") && name.endsWith("`")
        ? name.substring(1, name.length() - 1).replace("``", "`")
        : name;
  }

  /** Whether the server may have written the line between a header and its statement. */
  static boolean isPreamble(String line) {
    return usedBy(line) != null || (line.startsWith("SET ") && SETTINGS.matcher(line).matches());
  }

  void add(String line, long number, boolean wasCut) {
    if (text.isEmpty() && (line.isBlank() || takePreamble(line))) {
      return;
    }
    int start = text.isEmpty() && line.startsWith(COMMAND) ? "# ".length() : 0;
    if (!cut) {
      int room = MAX_LENGTH - text.length();
      cut = wasCut || line.length() >= room;
      text.append(line, start, Math.min(line.length(), room)).append(cut ? "" : "\n");
    }
    if (line.stripTrailing().endsWith(";")) {
      closedLength = text.length();
      openLine = 0;
    } else if (openLine == 0 && !line.isBlank()) {
      openLine = number;
    }
  }

  boolean hasBegun() {
    return useLine != null || hasSettings || !text.isEmpty();
  }

  boolean hasText() {
    return !text.isEmpty();
  }

  boolean hasStatement() {
    return !text.isEmpty() || (useLine != null && !hasSettings);
  }

  /** Whether its last line ends as a statement does. */
  boolean isClosed() {
    return closedLength > 0 && openLine == 0;
  }

  /** The line at which text follows what looks like a whole statement; 0 if none does. */
  long surplusLine() {
    return closedLength > 0 ? openLine : 0;
  }

  boolean isUnfinished() {
    return closedLength == 0 && !text.isEmpty();
  }

  @Nullable String db() {
    return useLine == null ? null : usedBy(useLine);
  }

  @Nullable Long timestamp() {
    return timestamp;
  }

  /** Without the semicolon that the server added. */
  RedactableSql statement() {
    int end = closedLength > 0 ? closedLength : text.length();
    String sql = (text.isEmpty() && useLine != null ? useLine : text.substring(0, end)).strip();
    return new RedactableSql(
        sql.endsWith(";") ? sql.substring(0, sql.length() - 1) : sql,
        RedactableSql.Dialect.MYSQL,
        cut && end == text.length());
  }

  private boolean takePreamble(String line) {
    if (!hasBegun() && usedBy(line) != null) {
      useLine = line;
      return true;
    }
    if (hasSettings || !line.startsWith("SET ")) {
      return false;
    }
    Matcher settings = SETTINGS.matcher(line);
    hasSettings = settings.matches();
    if (hasSettings && settings.group(1) != null) {
      String fraction = settings.group(2) == null ? "000" : settings.group(2) + "00";
      timestamp = Long.parseLong(settings.group(1)) * 1000 + Integer.parseInt(fraction, 0, 3, 10);
    }
    return hasSettings;
  }
}
