package io.rollcall.internal.gateway.shell;

import java.io.IOException;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TimeZone;
import sqlline.DispatchCallback;
import sqlline.SqlLine;

/** sqlline, set up for Rollcall. It has a connection of its own. */
final class Sqlline {
  private static final Map<String, String> OPTIONS =
      Map.of(
          "connectInteractionMode", "notAskCredentials",
          "isolation", "TRANSACTION_NONE",
          "maxWidth", "1000000",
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
    List<String> arguments = new ArrayList<>();
    options(format).forEach((name, value) -> arguments.add("--" + name + "=" + value));
    arguments.addAll(List.of("-u", url));
    new SqlLine().begin(arguments.toArray(String[]::new), null, true);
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
    SqlLine sqlline = new SqlLine();
    options(format).forEach((name, value) -> sqlline.getOpts().set(name, value, true));
    sqlline.getOpts().set("silent", "true", true);
    List<String> commands = List.of("!connect \"" + url + "\"", command, "!close");
    if (sqlline.runCommands(commands, new DispatchCallback()) < commands.size()) {
      throw new IOException("The command " + command + " failed.");
    }
  }

  private static Map<String, String> options(Format format) {
    Map<String, String> options = new HashMap<>(OPTIONS);
    options.put("outputFormat", format.name().toLowerCase(Locale.ROOT));
    return options;
  }
}
