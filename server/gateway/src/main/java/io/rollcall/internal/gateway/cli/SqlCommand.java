package io.rollcall.internal.gateway.cli;

import io.rollcall.internal.gateway.shell.Format;
import io.rollcall.internal.gateway.shell.Shell;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code rollcall sql}. */
@Command(
    name = "sql",
    description = {
      "Runs SQL, and stops at the first error.",
      "Without -e or -f it reads standard input, or in a terminal opens a prompt."
    },
    sortOptions = false)
final class SqlCommand implements Callable<Integer> {
  @Parameters(
      arity = "0..1",
      paramLabel = "URL",
      description = "The server (default: ${DEFAULT-VALUE}).")
  private String url = "jdbc:rollcall://127.0.0.1:8765";

  @Option(
      names = "-e",
      paramLabel = "SQL",
      description = "Statements to run, with ; between them. May be repeated.")
  private List<String> statements = new ArrayList<>();

  @Option(names = "-f", paramLabel = "FILE", description = "A script, run after any -e.")
  private @Nullable Path file;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "table (default), vertical, auto, csv or json.")
  private Format format = Format.TABLE;

  @Override
  public Integer call() throws IOException, SQLException {
    String script = file == null ? "" : Shell.read(file);
    try (Shell shell = Shell.connect(url, format)) {
      if (statements.isEmpty() && file == null) {
        shell.prompt();
      }
      for (String statement : statements) {
        shell.run(statement);
      }
      shell.run(new StringReader(script), String.valueOf(file));
    }
    return 0;
  }
}
