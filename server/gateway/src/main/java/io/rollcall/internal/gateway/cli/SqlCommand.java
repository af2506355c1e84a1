package io.rollcall.internal.gateway.cli;

import io.rollcall.internal.gateway.shell.Format;
import io.rollcall.internal.gateway.shell.Shell;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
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
      "Without -e or -f it reads standard input, or in a terminal opens an sqlline prompt."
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

  @Option(names = "-f", paramLabel = "FILE", description = "A script in UTF-8, run after any -e.")
  private @Nullable Path file;

  @Option(names = "--format", paramLabel = "FORMAT", description = "table (default), csv or json.")
  private Format format = Format.TABLE;

  @Override
  public Integer call() throws IOException, SQLException {
    List<String> scripts = new ArrayList<>(statements);
    if (file != null) {
      scripts.add(read(file));
    }
    try (Shell shell = Shell.connect(url, format)) {
      if (scripts.isEmpty()) {
        shell.prompt();
      }
      for (String script : scripts) {
        shell.run(script);
      }
    }
    return 0;
  }

  private static String read(Path script) throws IOException {
    try {
      return Files.readString(script);
    } catch (NoSuchFileException e) {
      throw new IOException("There is no file " + script + ".", e);
    } catch (CharacterCodingException e) {
      throw new IOException(script + " is not in UTF-8.", e);
    } catch (IOException e) {
      throw new IOException("Cannot read " + script + " (" + e + ").", e);
    }
  }
}
