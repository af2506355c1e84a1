package io.rollcall.internal.gateway.shell;

import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Path;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The lines that start with {@code !}, under the names that sqlline gives them. */
final class Commands {
  static final String HELP =
      """
      End a statement with ;. Tab completes a name, and Ctrl-C cancels.
      !tables [PATTERN]      Lists tables and views
      !columns TABLE         Lists a table's columns; also !describe
      !schemas, !typeinfo    List the schemas, and the types
      !dbinfo                Shows the server, the driver and the user
      !outputformat FORMAT   auto, table, vertical, csv or json
      !run FILE              Runs a script
      !quit                  Leaves; also Ctrl-D""";

  static final List<String> NAMES =
      Pattern.compile("![a-z]+").matcher(HELP).results().map(MatchResult::group).toList();

  private Commands() {}

  static boolean isQuit(String line) {
    return List.of("!q", "!quit", "!exit").contains(line);
  }

  static void run(String line, Shell shell) throws SQLException, IOException {
    String[] words = line.split("\\s+", 2);
    String argument = words.length > 1 ? words[1] : "";
    DatabaseMetaData about = shell.connection().getMetaData();
    // Any of the three parts of a name may be left out, from the front.
    List<@Nullable String> parts = new ArrayList<>(Arrays.asList(null, null));
    parts.addAll(List.of((argument.isEmpty() ? "%" : argument.replace("\"", "")).split("\\.", -1)));
    String catalog = parts.get(parts.size() - 3);
    String schema = parts.get(parts.size() - 2);
    String table = parts.get(parts.size() - 1);
    if (catalog == null) {
      catalog = shell.connection().getCatalog();
    }
    switch (words[0]) {
      case "!schemas" -> shell.print(about.getSchemas());
      case "!tables" -> shell.print(about.getTables(catalog, schema, table, null));
      case "!columns", "!describe" -> shell.print(about.getColumns(catalog, schema, table, "%"));
      case "!primarykeys" -> shell.print(about.getPrimaryKeys(catalog, schema, table));
      case "!indexes" -> shell.print(about.getIndexInfo(catalog, schema, table, false, true));
      case "!typeinfo" -> shell.print(about.getTypeInfo());
      case "!dbinfo" ->
          shell.say(
              "Server  %s %s at %s%nDriver  %s %s%nUser    %s"
                  .formatted(
                      about.getDatabaseProductName(),
                      about.getDatabaseProductVersion(),
                      about.getURL(),
                      about.getDriverName(),
                      about.getDriverVersion(),
                      about.getUserName()));
      case "!outputformat" -> shell.setFormat(format(argument));
      case "!run" -> shell.run(new StringReader(Shell.read(Path.of(argument))), argument);
      case "!help", "!?" -> shell.say(HELP);
      default -> throw new IOException("There is no command " + words[0] + "; see !help.");
    }
  }

  private static Format format(String name) throws IOException {
    return Arrays.stream(Format.values())
        .filter(format -> format.name().equalsIgnoreCase(name))
        .findFirst()
        .orElseThrow(() -> new IOException("There is no format '" + name + "'; see !help."));
  }
}
