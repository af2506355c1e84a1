package io.rollcall.internal.gateway.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.rollcall.jdbc.RollcallDriver;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.io.Reader;
import java.io.StringReader;
import java.net.URLEncoder;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * Runs SQL on one connection. Rows go to standard output and warnings to standard error, in UTF-8.
 */
public final class Shell implements AutoCloseable {
  private static final Pattern ADDS_ROWS =
      Pattern.compile("^\\s*insert\\b", Pattern.CASE_INSENSITIVE | Pattern.MULTILINE);

  private final String url;
  private final Format format;
  private final Connection connection;
  private final PrintWriter out =
      new PrintWriter(new FileOutputStream(FileDescriptor.out), false, UTF_8);
  private final PrintWriter err = new PrintWriter(System.err, true, UTF_8);

  private Shell(String url, Format format, Connection connection) {
    this.url = url;
    this.format = format;
    this.connection = connection;
  }

  /** The URL may also be a bare HOST:PORT. */
  public static Shell connect(String server, Format format) throws SQLException {
    String url = withLogin(server.startsWith("jdbc:") ? server : "jdbc:rollcall://" + server);
    Connection connection = new RollcallDriver().connect(url, null);
    if (connection == null) {
      throw new SQLException("The URL must start with jdbc:rollcall://.", "08001");
    }
    return new Shell(url, format, connection);
  }

  /**
   * Adds the login of the environment, which other users cannot read as they can a command line.
   */
  private static String withLogin(String url) {
    String full = url;
    for (String name : List.of("user", "password")) {
      String value = System.getenv("ROLLCALL_" + name.toUpperCase(Locale.ROOT));
      if (value != null && !url.matches("(?is).*[?&]" + name + "=.*")) {
        full += (full.contains("?") ? "&" : "?") + name + "=" + URLEncoder.encode(value, UTF_8);
      }
    }
    return full;
  }

  /** Text from a node must not move the cursor or recolour the user's terminal. */
  public static String printable(String text) {
    StringBuilder shown = new StringBuilder(text.length());
    text.chars()
        .forEach(
            letter -> {
              switch (letter) {
                case '\n' -> shown.append("\\n");
                case '\r' -> shown.append("\\r");
                case '\t' -> shown.append("\\t");
                default ->
                    shown.append(
                        Character.isISOControl(letter)
                            ? "\\u%04x".formatted(letter)
                            : Character.toString(letter));
              }
            });
    return shown.toString();
  }

  /** Runs the statements of a script, and stops at the first that fails. */
  public void run(String script) throws SQLException, IOException {
    run(new StringReader(script));
  }

  /** Opens an sqlline prompt; or, without a terminal, runs standard input as a script. */
  public void prompt() throws SQLException, IOException {
    if (hasTerminal()) {
      Sqlline.prompt(url, format);
    } else {
      run(new InputStreamReader(System.in, UTF_8));
    }
  }

  @Override
  public void close() throws SQLException {
    connection.close();
  }

  /** From Java 22 to 24 there is a console even without a terminal, so the launcher says. */
  @SuppressWarnings("SystemConsoleNull")
  public static boolean hasTerminal() {
    return System.console() != null && !Boolean.getBoolean("rollcall.piped");
  }

  private void run(Reader script) throws SQLException, IOException {
    ScriptReader statements = new ScriptReader(script);
    for (String next = statements.next(); next != null; next = statements.next()) {
      if (!next.startsWith("!")) {
        execute(next);
      } else if (List.of("!q", "!quit", "!exit").contains(next)) {
        return;
      } else {
        Sqlline.run(next, url, format);
      }
    }
  }

  /** On standard error, which leaves the output of a script fit for a program to read. */
  private void reportCount(String sql, long rows) {
    if (rows > 0 || ADDS_ROWS.matcher(sql).find()) {
      err.println(rows == 1 ? "1 row written." : rows + " rows written.");
    }
  }

  private void execute(String sql) throws SQLException, IOException {
    try (Statement statement = connection.createStatement()) {
      try {
        if (statement.execute(sql)) {
          new ResultPrinter(statement.getResultSet(), out).print(format);
        } else {
          reportCount(sql, statement.getLargeUpdateCount());
        }
      } finally {
        out.flush();
      }
      for (SQLWarning warning = statement.getWarnings();
          warning != null;
          warning = warning.getNextWarning()) {
        err.println("Warning: " + printable(String.valueOf(warning.getMessage())));
      }
    }
    if (out.checkError()) {
      throw new IOException("Standard output cannot be written.");
    }
  }
}
