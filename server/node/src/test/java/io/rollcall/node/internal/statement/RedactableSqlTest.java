package io.rollcall.node.internal.statement;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RedactableSqlTest {
  private static String digest(String sql) {
    return RedactableSql.hex(RedactableSql.of(sql, RedactableSql.Dialect.STANDARD).digest());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          STANDARD | SELECT a1, "b 2" FROM t WHERE x = 'it''s' AND y > 1.5e-3 | SELECT a1, "b 2" FROM t WHERE x = ? AND y > ?
          STANDARD | select  0xFF,.5, X'AB', N'secret', $1 /* pin /* 12 */ 34 */ -- secret | select ?,?, ?, ?, $1
          STANDARD | SELECT $$it's$$, $a$ $$ secret $a$ FROM t | SELECT ?, ? FROM t
          STANDARD | SELECT q'[it's secret]' FROM t | SELECT ? FROM t
          STANDARD | SELECT 'it\\'s secret' FROM t | SELECT ? FROM t
          STANDARD | SELECT 'C:\\', 'secret' FROM t | SELECT ?, ? FROM t
          STANDARD | SELECT 'never closed secret | SELECT ?
          STANDARD | SELECT '', 2 | SELECT ?, ?
          MYSQL    | SELECT `a`, "secret", _utf8'secret' FROM t # secret | SELECT `a`, ?, ? FROM t
          """)
  void hidesValues(RedactableSql.Dialect dialect, String sql, String masked) {
    assertThat(RedactableSql.of(sql, dialect).masked(1000)).isEqualTo(masked);
  }

  @Test
  void digestIgnoresConstantsSpacingCaseAndListLengths() {
    assertThat(digest("select * from T where a=-1 and b in (1,-2, 'x');"))
        .isEqualTo(digest("SELECT *\n FROM t WHERE a = ? AND b IN (7)"))
        .isNotEqualTo(digest("SELECT * FROM u WHERE a = ? AND b IN (7)"));
    assertThat(digest("INSERT INTO t VALUES (1, 2), (3, 4), (5, 6)"))
        .isEqualTo(digest("INSERT INTO t VALUES (?, ?)"));
    assertThat(digest("SELECT a - 1")).isNotEqualTo(digest("SELECT a + 1"));
  }

  @Test
  void anyTextHasADigestThatIgnoresLeadingSpace() {
    Random random = new Random(1);
    String alphabet = "'\"`\\$-/*#qe1.( ,)?\n";
    for (int i = 0; i < 20_000; i++) {
      StringBuilder sql = new StringBuilder();
      random
          .ints(random.nextInt(12), 0, alphabet.length())
          .forEach(at -> sql.append(alphabet.charAt(at)));
      RedactableSql.Dialect dialect = RedactableSql.Dialect.values()[i % 2];
      assertThat(RedactableSql.of(sql.toString(), dialect).digest())
          .isEqualTo(RedactableSql.of("  " + sql, dialect).digest());
    }
  }
}
