package io.rollcall.tck.engines;

import static org.assertj.core.api.Assertions.assertThat;

import io.rollcall.tck.harness.StoreCluster;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a table says of itself, to those who read it later. */
@Timeout(240)
@ExtendWith(SharedCluster.class)
class SavedAnswersIT {
  private Console sql;

  @BeforeEach
  void connect(StoreCluster cluster) throws SQLException {
    sql = new Console(cluster.server());
    sql.update("CREATE SCHEMA saved");
    sql.update("USE saved");
  }

  @AfterEach
  void disconnect() throws SQLException {
    sql.update("DROP SCHEMA saved CASCADE");
    sql.close();
  }

  /** CreationIT shows that a partial answer leaves this property. */
  @ParameterizedTest
  @ValueSource(strings = {"parquet", "csv", "memory"})
  void aPartialTableWarnsAndSoDoItsCopies(String engine) throws SQLException {
    String using = " USING " + engine;
    sql.update(
        "CREATE TABLE t" + using + " TBLPROPERTIES ('missing_nodes' = 'w4') AS SELECT 1 AS n");
    sql.update("CREATE VIEW v AS SELECT count(*) AS c FROM t WHERE n > 5");
    sql.update("CREATE TABLE copied" + using + " AS SELECT * FROM v");
    sql.update("CREATE TABLE filled (n BIGINT)" + using);
    sql.update("INSERT INTO filled SELECT * FROM copied");
    sql.update("INSERT OVERWRITE t SELECT * FROM t");
    sql.update("CREATE OR REPLACE TABLE t" + using + " AS SELECT * FROM t");
    for (String name : List.of("t", "v", "copied", "filled")) {
      assertThat(sql.rows("SELECT * FROM " + name)).hasSize(1);
      assertThat(sql.warnings)
          .as(name)
          .singleElement()
          .asString()
          .contains("partial answer", "node w4");
    }

    sql.update("INSERT OVERWRITE filled VALUES (2)");
    sql.update(
        "CREATE OR REPLACE TABLE t"
            + using
            + " TBLPROPERTIES ('missing_nodes' = '') AS SELECT * FROM t");
    assertThat(sql.rows("SELECT * FROM t, filled")).containsExactly("1|2");
    assertThat(sql.warnings).isEmpty();
  }

  @Test
  void aPasswordInAPropertyIsMasked() throws SQLException {
    String statement =
        """
        CREATE TABLE t (n INT) USING memory TBLPROPERTIES ('password' = 'tulip', 'db.apiKey' = 'tulip',
          'from' = 'amqp://app:tulip@mq/x', 'url' = 'jdbc:x://h/d?user=a&password=tulip&ssl=1',
          'author' = 'ada', 'primary_key' = 'n')""";
    assertThat(sql.value("EXPLAIN " + statement)).contains("'ada'").doesNotContain("tulip");
    sql.update(statement);
    assertThat(sql.value("SHOW CREATE TABLE t"))
        .doesNotContain("tulip")
        .contains(
            "'password' = '****'", "amqp://app:****@mq/x", "password=****&ssl=1", "'ada'", "= 'n'");
  }
}
