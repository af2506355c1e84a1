package io.rollcall.internal.gateway.shell;

import java.io.IOException;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TimeZone;
import sqlline.DispatchCallback;
import sqlline.SqlLine;

/** sqlline, set up for Rollcall. It has a connection of its own. */
final class Sqlline {
  private static final String ANY_WIDTH = "1000000";
  private static final Map<String, String> OPTIONS =
      Map.of(
          "connectInteractionMode", "notAskCredentials",
          "isolation", "TRANSACTION_NONE",
          "maxWidth", ANY_WIDTH,
          "nullValue", "NULL",
          "csvQuoteCharacter", "\"",
          "prompt", "rollcall> ");

  private static final List<String> LISTINGS =
      List.of(
          "!schemas",
          "!tables",
          "!columns",
          "!describe",
          "!primarykeys",
          "!indexes",
          "!typeinfo",
          "!dbinfo");

  private Sqlline() {}

  static void prompt(String url, Format format) throws IOException {
    // sqlline prints java.sql.Timestamp, which cannot show a time that the JVM's zone skips.
    TimeZone.setDefault(TimeZone.getTimeZone(ZoneOffset.UTC));
    // Only an argument outlasts the terminal's width, beyond which sqlline drops columns.
    String[] arguments = {"--maxWidth=" + ANY_WIDTH, "-u", url};
    create(format).begin(arguments, null, true);
  }

  /** Runs a command that only prints. Any other would not reach the script's own connection. */
  static void run(String command, String url, Format format) throws IOException {
    if (!LISTINGS.contains(command.split("\\s", 2)[0])) {
      throw new IOException(
          command
              + " works only at the prompt; a script takes "
              + String.join(", ", LISTINGS)
              + " and !quit.");
    }
    SqlLine sqlline = create(format);
    sqlline.getOpts().set("silent", "true", true);
    List<String> commands = List.of("!connect \"" + url + "\"", command, "!close");
    if (sqlline.runCommands(commands, new DispatchCallback()) < commands.size()) {
      throw new IOException("The command " + command + " failed.");
    }
  }

  private static SqlLine create(Format format) {
    SqlLine sqlline = new SqlLine();
    OPTIONS.forEach((name, value) -> sqlline.getOpts().set(name, value, true));
    sqlline.getOpts().set("outputFormat", format.name().toLowerCase(Locale.ROOT), true);
    return sqlline;
  }
}
