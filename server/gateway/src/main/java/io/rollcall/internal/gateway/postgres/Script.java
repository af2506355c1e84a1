package io.rollcall.internal.gateway.postgres;

import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.sql.text.Lexeme;
import io.rollcall.internal.sql.text.Lexer;
import org.jspecify.annotations.Nullable;

/** The statements in a client's text, one after the other. */
final class Script {
  private final String text;
  private final Lexer lexer;

  /**
   * One statement, without its semicolon.
   *
   * @param start and end are places in the whole text, by which errors are located
   */
  record Piece(String whole, int start, int end) {
    static Piece of(String text) {
      return new Piece(text, 0, text.length());
    }

    String text() {
      return whole.substring(start, end);
    }

    /** Places count from this piece's start. */
    Piece part(int from, int to) {
      return new Piece(whole, start + from, start + to);
    }
  }

  Script(String text) {
    this.text = text;
    lexer = new Lexer(text);
  }

  /** Null after the last. */
  @Nullable Piece next() {
    Lexeme first = lexer.nextSignificant();
    while (first.is(";")) {
      first = lexer.nextSignificant();
    }
    if (first.kind() == Lexeme.Kind.END) {
      return null;
    }
    Lexeme last = first;
    for (Lexeme next = first;
        next.kind() != Lexeme.Kind.END && !next.is(";");
        next = lexer.nextSignificant()) {
      last = next;
    }
    return new Piece(text, first.start(), last.end());
  }

  /** The one statement, which may be empty. */
  Piece only() {
    Piece first = next();
    if (next() != null) {
      throw ErrorCode.SYNTAX.error("A prepared statement cannot hold several statements.");
    }
    return first == null ? Piece.of("") : first;
  }
}
