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
          FLATTENED | -- secret job select a from t where b = 'secret' | /* ? */ select a from t where b = ?
          FLATTENED | select a # don't ask from t where b = 'secret' limit 1 | select a /* ? */? limit ?
          FLATTENED | select a, -- one 'from secret' from t | select a, /* ? */ ? from t
          FLATTENED | select a -- from `x y = 'secret' and `c` | select a /* ? */ from `x y = ? and `c`
          FLATTENED | select '-- no comment', 1--2 | select ?, ?--?
          STANDARD | SELECT password, secret FROM t ORDER BY identified | SELECT password, secret FROM t ORDER BY identified
          STANDARD | CREATE TABLE t (password text, client_secret text) | CREATE TABLE t (password text, client_secret text)
          STANDARD | ALTER USER app PASSWORD EXPIRE | ALTER USER app PASSWORD EXPIRE
          """)
  void hidesValues(RedactableSql.Dialect dialect, String sql, String masked) {
    assertThat(RedactableSql.of(sql, dialect).masked(1000)).isEqualTo(masked);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          ALTER USER app IDENTIFIED BY Tulip4711 | ALTER USER app IDENTIFIED BY ?
          alter user app identified by "Tulip 1" replace Tulip2 account unlock | alter user app identified by ? replace ? account unlock
          CREATE USER a IDENTIFIED BY 4!Tulip,x, b IDENTIFIED WITH p BY `Tulip` | CREATE USER a IDENTIFIED BY ?, b IDENTIFIED WITH p BY ?
          GRANT ALL ON d.* TO a IDENTIFIED BY PASSWORD Tulip | GRANT ALL ON d.* TO a IDENTIFIED BY PASSWORD ?
          CREATE DATABASE LINK l CONNECT TO a IDENTIFIED BY Tulip | CREATE DATABASE LINK l CONNECT TO a IDENTIFIED BY ?
          SELECT 1; ALTER ROLE a WITH PASSWORD "Tulip"; SELECT b | SELECT ?; ALTER ROLE a WITH PASSWORD ?; SELECT b
          ALTER USER a SET PASSWORD = Tulip | ALTER USER a SET PASSWORD = ?
          SET PASSWORD FOR a = Tulip | SET PASSWORD FOR a = ?
          SET PASSWORD = PASSWORD('Tulip') | SET PASSWORD = PASSWORD(?)
          CHANGE MASTER TO MASTER_PASSWORD=Tulip | CHANGE MASTER TO MASTER_PASSWORD=?
          CONNECT a/Tulip | CONNECT a/?
          CONNECT TO d USER a USING Tulip | CONNECT TO d USER a USING ?
          """)
  void hidesPasswordsEvenWhereLiteralsAreKept(String sql, String shown) {
    for (RedactableSql.Dialect dialect : RedactableSql.Dialect.values()) {
      RedactableSql text = RedactableSql.of(sql, dialect);
      assertThat(text.masked(1000)).isEqualTo(shown);
      assertThat(text.verbatim(1000)).isEqualTo(shown);
      assertThat(text.digest())
          .isEqualTo(RedactableSql.of(sql.replace("Tulip", "Rose"), dialect).digest());
    }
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
      RedactableSql.Dialect dialect = RedactableSql.Dialect.values()[i % 3];
      assertThat(RedactableSql.of(sql.toString(), dialect).digest())
          .isEqualTo(RedactableSql.of("  " + sql, dialect).digest());
    }
  }
}
