package io.rollcall.jdbc.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.rollcall.jdbc.ResultWriter;
import io.rollcall.jdbc.SaveMode;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.NullSource;
import org.junit.jupiter.params.provider.ValueSource;

class CreateTableWriterTest {
  private final List<String> sent = new ArrayList<>();

  private ResultWriter writer() {
    return new CreateTableWriter(
        sql -> {
          sent.add(sql);
          return 0;
        },
        "SELECT 1");
  }

  @Test
  void quotesEveryNameAndValue() throws SQLException {
    writer()
        .format("c\"sv")
        .mode(SaveMode.APPEND)
        .option("Quote", "x")
        .option("quote", "') --")
        .option("header", true)
        .partitionBy("a.b", "c\"")
        .bucketBy(4, "id")
        .sortBy("at")
        .saveAsTable("my schema.`x``.\"y`");
    assertThat(sent)
        .containsExactly(
            "CREATE OR APPEND TABLE \"my schema\".\"x`.\"\"y\" USING \"c\"\"sv\""
                + " OPTIONS (\"header\" 'true', \"Quote\" ''') --') PARTITIONED BY (\"a.b\", \"c\"\"\")"
                + " CLUSTERED BY (\"id\") SORTED BY (\"at\") INTO 4 BUCKETS AS\nSELECT 1");
  }

  @ParameterizedTest
  @NullSource
  @ValueSource(strings = {"", "a.", ".a", "a..b", "\"a", "a\"b", "\"a\" AS SELECT 2 --", "\"\""})
  void refusesAMalformedName(String name) {
    assertThatThrownBy(() -> writer().saveAsTable(name)).isInstanceOf(SQLException.class);
    assertThat(sent).isEmpty();
  }

  @Test
  void explainsWhatCannotBeSpelled() {
    assertThatThrownBy(() -> writer().sortBy("a").saveAsTable("t"))
        .hasMessageContaining("needs bucketBy");
    assertThatThrownBy(() -> writer().bucketBy(0, "a").saveAsTable("t"))
        .hasMessageContaining("one bucket");
    assertThatThrownBy(() -> writer().partitionBy("a", null).saveAsTable("t"))
        .hasMessage("A column's name cannot be null.");
    assertThatThrownBy(() -> writer().option(null, "x").saveAsTable("t"))
        .hasMessage("An option's key cannot be null.");
  }

  @Test
  void findsAWriteBehindComments() {
    assertThat(SqlSpelling.writes("-- x\n /* select\n */ Insert INTO t VALUES 1")).isTrue();
    assertThat(SqlSpelling.writes("/* insert */ SELECT 'create'")).isFalse();
  }
}
