package io.rollcall.internal.gateway.postgres;

import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.RollcallException;
import io.rollcall.internal.sql.text.Lexeme;
import io.rollcall.internal.sql.text.Lexer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads a statement lexeme by lexeme, with a look ahead. */
final class Words {
  private final Lexer lexer;
  private final List<Lexeme> ahead = new ArrayList<>();

  Words(String sql) {
    lexer = new Lexer(sql);
  }

  /**
   * The name as PostgreSQL has it: in lower case, unless it is quoted. Empty for what is no name.
   */
  static String nameOf(Lexeme lexeme) {
    return switch (lexeme.kind()) {
      case WORD -> lexeme.text().toLowerCase(Locale.ROOT);
      case QUOTED_NAME -> lexeme.value();
      default -> "";
    };
  }

  /** From 0. */
  Lexeme peek(int skipped) {
    while (ahead.size() <= skipped) {
      ahead.add(lexer.nextSignificant());
    }
    return ahead.get(skipped);
  }

  Lexeme next() {
    peek(0);
    return ahead.remove(0);
  }

  boolean sees(String... words) {
    return IntStream.range(0, words.length).allMatch(i -> peek(i).is(words[i]));
  }

  /** Passes the words if they are next. */
  boolean take(String... words) {
    boolean found = sees(words);
    if (found) {
      ahead.subList(0, words.length).clear();
    }
    return found;
  }

  /** Passes one of the words if it is next. */
  boolean takeAny(String... words) {
    return Stream.of(words).anyMatch(this::take);
  }

  void expect(String... words) {
    if (!take(words)) {
      throw expected(String.join(" ", words));
    }
  }

  boolean atEnd() {
    return peek(0).kind() == Lexeme.Kind.END;
  }

  void expectEnd() {
    if (!atEnd()) {
      throw expected("the end");
    }
  }

  String name() {
    if (nameOf(peek(0)).isEmpty()) {
      throw expected("a name");
    }
    return nameOf(next());
  }

  /** Text, a name or a number. */
  String value() {
    String sign = take("-") ? "-" : take("+") ? "+" : "";
    return switch (peek(0).kind()) {
      case STRING -> next().value();
      case NUMBER -> sign + next().text();
      default -> name();
    };
  }

  RollcallException expected(String what) {
    return ErrorCode.SYNTAX.error(
        "Syntax error: expected %s but found %s.",
        what, atEnd() ? "the end" : "'%.40s'".formatted(peek(0).text()));
  }
}
