package io.rollcall.internal.gateway.shell;

import io.rollcall.internal.sql.text.Lexeme;
import io.rollcall.internal.sql.text.Lexer;
import java.io.Reader;
import java.io.StringReader;
import org.jspecify.annotations.Nullable;

/**
 * Splits a script at its semicolons, as it arrives. A line that starts with {@code !} where a
 * statement could start is one of the {@link Commands}.
 */
final class ScriptReader {
  private final Lexer lexer;
  private int line;
  private boolean closed;

  ScriptReader(Reader script) {
    lexer = new Lexer(script);
  }

  /** Whether the text ends between two statements. */
  static boolean isComplete(String text) {
    ScriptReader reader = new ScriptReader(new StringReader(text));
    boolean complete = true;
    while (reader.next() != null) {
      complete = reader.closed;
    }
    return complete;
  }

  /** The next statement or command, or null at the end. Comments alone are no statement. */
  @Nullable String next() {
    Lexeme next = lexer.nextSignificant();
    while (next.is(";")) {
      next = lexer.nextSignificant();
    }
    line = next.line();
    closed = true;
    if (next.is("!")) {
      return ("!" + lexer.restOfLine()).strip().replaceFirst(";$", "");
    }
    StringBuilder text = new StringBuilder();
    for (; next.kind() != Lexeme.Kind.END && !next.is(";"); next = lexer.next()) {
      text.append(next.text());
    }
    closed = next.is(";");
    return text.isEmpty() ? null : text.toString().strip();
  }

  /** Where the latest statement begins. */
  int line() {
    return line;
  }
}
