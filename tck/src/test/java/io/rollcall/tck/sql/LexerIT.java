package io.rollcall.tck.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.rollcall.internal.sql.text.Lexeme;
import io.rollcall.internal.sql.text.Lexer;
import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LexerIT {
  @Test
  void quotesAndCommentsHideWhatIsInThem() {
    String sql = "a$1 'b;''c' E'\\';' $t$;$$;$t$ \"d;\" `e;` /* ; /* ; */ ; */ -- ;\r$2 ?||1.5e-3;";
    assertThat(all(new Lexer(sql)))
        .filteredOn(lexeme -> lexeme.kind() != Lexeme.Kind.SPACE)
        .map(lexeme -> lexeme.kind() + " " + lexeme.text())
        .containsExactly(
            "WORD a$1",
            "STRING 'b;''c'",
            "STRING E'\\';'",
            "STRING $t$;$$;$t$",
            "QUOTED_NAME \"d;\"",
            "QUOTED_NAME `e;`",
            "COMMENT /* ; /* ; */ ; */",
            "COMMENT -- ;",
            "PARAMETER $2",
            "PARAMETER ?",
            "SIGN ||",
            "NUMBER 1.5e-3",
            "SIGN ;");
  }

  @Test
  void escapesMeanWhatTheyDoInPostgres() {
    assertThat(new Lexer("E'm\\x61\\151n\\t\\q\\\\''\\303\\251\\uD83D\\uDE00\\U0001F600'").next())
        .extracting(Lexeme::value)
        .isEqualTo("main\tq\\'é😀😀");
  }

  @ParameterizedTest
  @ValueSource(strings = {"E'\\xff'", "E'\\u12'", "E'\\uD83D'", "E'\\UFFFFFFFF'"})
  void anEscapeThatIsNoCharacterIsRefused(String literal) {
    assertThatThrownBy(() -> new Lexer(literal).next().value())
        .hasMessageContaining("make no character");
  }

  @Test
  void anyTextIsCutAlikeFromAStringAndAStreamAndNothingIsLost() {
    Random random = new Random(Long.getLong("seed", 1));
    String alphabet = "''\"`$$\\/*-;?|.e1xEU& \r\n\u00a0😀";
    for (int round = 0; round < 20_000; round++) {
      StringBuilder sql = new StringBuilder();
      random.ints(12, 0, alphabet.length()).forEach(at -> sql.append(alphabet.charAt(at)));
      List<Lexeme> lexemes = all(new Lexer(sql.toString()));
      assertThat(lexemes).isEqualTo(all(new Lexer(new StringReader(sql.toString()))));
      assertThat(lexemes.stream().map(Lexeme::text).collect(Collectors.joining()))
          .isEqualTo(sql.toString());
    }
  }

  @Test
  void aStreamIsNotReadBeyondASemicolon() throws IOException {
    StringReader typed = new StringReader("SELECT 'a';x");
    Lexer lexer = new Lexer(typed);
    lexer.nextSignificant();
    lexer.nextSignificant();
    assertThat(lexer.next().text()).isEqualTo(";");
    assertThat(typed.read()).isEqualTo('x');
  }

  private static List<Lexeme> all(Lexer lexer) {
    List<Lexeme> lexemes = new ArrayList<>();
    for (Lexeme next = lexer.next(); next.kind() != Lexeme.Kind.END; next = lexer.next()) {
      lexemes.add(next);
    }
    return lexemes;
  }
}
