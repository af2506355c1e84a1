package io.rollcall.internal.gateway.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.SQLException;
import org.jline.reader.EOFError;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.ParsedLine;
import org.jline.reader.UserInterruptException;
import org.jline.reader.impl.DefaultParser;
import org.jline.terminal.Size;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;
import org.jspecify.annotations.Nullable;

/** Reads statements from a terminal, with editing, history and completion. */
final class Prompt {
  private Prompt() {}

  static void open(Shell shell) throws IOException {
    try (Terminal terminal = TerminalBuilder.builder().dumb(true).encoding(UTF_8).build()) {
      if (terminal.getWidth() <= 0) {
        // As in a container that was given no size. JLine would loop for ever.
        terminal.setSize(new Size(80, 24));
      }
      terminal.handle(Terminal.Signal.INT, signal -> shell.cancel());
      LineReader reader =
          LineReaderBuilder.builder()
              .terminal(terminal)
              .parser(new Statements())
              .completer(new Completion(shell.connection()))
              .variable(LineReader.HISTORY_FILE, historyFile())
              .variable(LineReader.SECONDARY_PROMPT_PATTERN, "%P > ")
              .option(LineReader.Option.CASE_INSENSITIVE, true)
              .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true)
              .build();
      shell.say("End a statement with ;. Tab completes a name, and !help lists the commands.");
      for (boolean more = true; more; ) {
        try {
          more = shell.run(reader.readLine("rollcall> "));
        } catch (UserInterruptException lineDropped) {
          more = true;
        } catch (EndOfFileException e) {
          more = false;
        } catch (SQLException | IOException | InvalidPathException e) {
          shell.complain(e);
        }
      }
    }
  }

  /** Statements can hold secrets, so only its owner may read it. Null if there can be none. */
  private static @Nullable Path historyFile() {
    Path file = Path.of(System.getProperty("user.home"), ".rollcall_history");
    try {
      if (Files.notExists(file)) {
        Files.createFile(file);
        if (file.getFileSystem().supportedFileAttributeViews().contains("posix")) {
          Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-------"));
        }
      }
      return file;
    } catch (IOException homeIsReadOnly) {
      return null;
    }
  }

  /** Enter ends only a whole statement, and a word is a name with its dots. */
  private static final class Statements extends DefaultParser {
    Statements() {
      setQuoteChars(new char[0]);
      setEscapeChars(null);
    }

    @Override
    public ParsedLine parse(String line, int cursor, ParseContext context) {
      if (context == ParseContext.ACCEPT_LINE && !ScriptReader.isComplete(line)) {
        throw new EOFError(-1, cursor, "The statement has no semicolon.");
      }
      return super.parse(line, cursor, context);
    }

    @Override
    public boolean isDelimiterChar(CharSequence line, int at) {
      return !Character.isLetterOrDigit(line.charAt(at)) && "_$.!\"".indexOf(line.charAt(at)) < 0;
    }
  }
}
