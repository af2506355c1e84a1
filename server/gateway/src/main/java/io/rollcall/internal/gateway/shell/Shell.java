package io.rollcall.internal.gateway.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.rollcall.internal.engines.text.UserText;
import io.rollcall.jdbc.RollcallDriver;
import java.io.BufferedWriter;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.Reader;
import java.io.StringReader;
import java.io.Writer;
import java.net.URLEncoder;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Runs SQL on one connection. Rows go to standard output and warnings to standard error, in UTF-8.
 */
public final class Shell implements AutoCloseable {
  private static final Pattern ADDS_ROWS =
      Pattern.compile("^\\s*insert\\b", Pattern.CASE_INSENSITIVE | Pattern.MULTILINE);

  private final String url;
  private final Connection connection;
  private final PrintWriter out = standardOutput();
  private final PrintWriter err = new PrintWriter(System.err, true, UTF_8);
  private Format format;
  private boolean prompting;
  private volatile @Nullable Statement running;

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
      if (value != null && !hasOption(url, name)) {
        full += (full.contains("?") ? "&" : "?") + name + "=" + URLEncoder.encode(value, UTF_8);
      }
    }
    return full;
  }

  private static boolean hasOption(String url, String name) {
    return url.matches("(?is).*[?&]" + name + "=.*");
  }

  /** A file or a pipe gets each character as it is. */
  private static PrintWriter standardOutput() {
    Writer out =
        new BufferedWriter(new OutputStreamWriter(new FileOutputStream(FileDescriptor.out), UTF_8));
    return new PrintWriter(
        hasTerminal() || Boolean.getBoolean("rollcall.screen") ? new Screen(out) : out);
  }

  /** The text on one line that cannot act on a terminal. */
  public static String printable(String text) {
    return Screen.printable(text);
  }

  /** Runs statements, and stops at the first that fails. False if they end with {@code !quit}. */
  public boolean run(String script) throws SQLException, IOException {
    return run(new StringReader(script), null);
  }

  /** A script's whole text, so that nothing runs of a file that is not text. */
  public static String read(Path script) throws IOException {
    if (Files.notExists(script) || Files.isDirectory(script)) {
      throw new IOException("There is no file " + script + ".");
    }
    try (InputStream bytes = Files.newInputStream(script)) {
      return String.join("\n", UserText.lines(bytes, script));
    } catch (FileSystemException e) {
      throw new IOException("Cannot read " + script + " (" + e + ").", e);
    }
  }

  /** Opens a prompt; or, without a terminal, runs standard input as a script. */
  public void prompt() throws SQLException, IOException {
    if (!hasTerminal()) {
      run(UserText.reader(System.in, UTF_8), "Standard input");
      return;
    }
    // Here the warning that names a missing node is always seen.
    if (!hasOption(url, "partial_results")) {
      execute("SET partial_results = true");
    }
    format = format == Format.TABLE ? Format.AUTO : format;
    prompting = true;
    Prompt.open(this);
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

  Connection connection() {
    return connection;
  }

  void setFormat(Format other) {
    format = other;
  }

  void say(String text) {
    out.println(text);
    out.flush();
  }

  void complain(Exception failure) {
    String state =
        failure instanceof SQLException sql ? " (SQLSTATE " + sql.getSQLState() + ")" : "";
    err.println(printable("Error: " + failure.getMessage() + state));
  }

  /** Stops the running statement, from any thread. */
  void cancel() {
    Statement statement = running;
    try {
      if (statement != null) {
        statement.cancel();
      }
    } catch (SQLException e) {
      complain(e);
    }
  }

  /** An error names the origin, if there is one, and the line where its statement begins. */
  public boolean run(Reader script, @Nullable String origin) throws SQLException, IOException {
    ScriptReader statements = new ScriptReader(script);
    for (String next = statements.next(); next != null; next = statements.next()) {
      String place = origin + ", line " + statements.line();
      if (origin != null) {
        UserText.checkDecoded(next, place);
      }
      if (Commands.isQuit(next)) {
        return false;
      }
      try {
        if (next.startsWith("!")) {
          Commands.run(next, this);
        } else {
          execute(next);
        }
      } catch (SQLException e) {
        throw origin == null || statements.line() == 1
            ? e
            : new SQLException(
                place + " begins a statement that failed: " + e.getMessage(), e.getSQLState(), e);
      }
    }
    return true;
  }

  void print(ResultSet result) throws SQLException, IOException {
    long rows;
    try {
      rows = new ResultPrinter(result, out).print(format);
    } finally {
      out.flush();
    }
    if (prompting) {
      err.println(rows == 1 ? "1 row." : rows + " rows.");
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
      running = statement;
      if (statement.execute(sql)) {
        print(statement.getResultSet());
      } else {
        reportCount(sql, statement.getLargeUpdateCount());
      }
      for (SQLWarning warning = statement.getWarnings();
          warning != null;
          warning = warning.getNextWarning()) {
        err.println("Warning: " + printable(String.valueOf(warning.getMessage())));
      }
    } finally {
      running = null;
    }
    if (out.checkError()) {
      throw new IOException("Standard output cannot be written.");
    }
  }
}
