package io.rollcall.internal.engines.jdbc;

import java.util.HexFormat;
import java.util.StringJoiner;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;

/**
 * A query that PostgreSQL runs to its end, and then hands out in pieces. It starts no parallel
 * worker for a query that is fetched from as it runs, and fetching all at once would take any
 * amount of our memory. The rows of an EXECUTE wait in its memory, or on its disk.
 */
final class PostgresPrepared {
  private static final Pattern QUOTED_OR_PARAMETER = Pattern.compile("\"[^\"]*+\"|'[^']*+'|\\?");

  private final String name = "rollcall_" + UUID.randomUUID().toString().replace("-", "");
  private final Sql query;

  PostgresPrepared(Sql query) {
    this.query = query;
  }

  Sql prepare() {
    AtomicInteger number = new AtomicInteger();
    return Sql.text(
        "PREPARE "
            + name
            + " AS "
            + QUOTED_OR_PARAMETER
                .matcher(query.text())
                .replaceAll(
                    found -> found.group().equals("?") ? "\\$" + number.incrementAndGet() : "$0"));
  }

  /** EXECUTE takes no bound values. Each parameter's cast gives the type of its text. */
  Sql execute() {
    StringJoiner values = new StringJoiner(", ", "(", ")").setEmptyValue("");
    for (Object value : query.values()) {
      String text =
          value instanceof byte[] bytes
              ? "\\x" + HexFormat.of().formatHex(bytes)
              : value.toString();
      values.add("E'" + text.replace("\\", "\\\\").replace("'", "''") + "'");
    }
    return Sql.text("EXECUTE " + name + values);
  }

  Sql deallocate() {
    return Sql.text("DEALLOCATE " + name);
  }
}
