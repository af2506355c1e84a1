package io.rollcall.tck.engines;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.rollcall.node.Node;
import io.rollcall.tck.harness.StoreCluster;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(240)
@ExtendWith(SharedCluster.class)
class NoLostWriteIT {
  private static final Semaphore REACHED = new Semaphore(0);
  private static final Semaphore OPENED = new Semaphore(0);
  private static final String HELD = " WHERE (SELECT count(*) FROM app.gate) = 1";

  private static Node node;
  private static String url;
  private static Console sql;

  record Gate(int n) {}

  @BeforeAll
  static void start(StoreCluster cluster) throws SQLException {
    url = cluster.server().url() + "/rollcall/unlost";
    try (Console first = new Console(cluster.server())) {
      first.update("CREATE SCHEMA unlost");
    }
    sql = new Console(url);
    node = Node.builder().server(cluster.server().address()).id("gate").service("gate").start();
    node.publish(
        "gate",
        Gate.class,
        () -> {
          REACHED.release();
          OPENED.acquireUninterruptibly();
          return List.of(new Gate(1));
        });
    await()
        .atMost(Duration.ofMinutes(1))
        .until(() -> !sql.rows("SHOW TABLES FROM app LIKE 'gate'").isEmpty());
    sql.update("CREATE TABLE t (n INTEGER)");
    sql.update("CREATE VIEW v AS SELECT * FROM t");
  }

  @AfterAll
  static void stop() throws SQLException {
    node.close();
    sql.close();
  }

  @BeforeEach
  void fill() throws SQLException {
    sql.update("CREATE OR REPLACE TABLE t AS SELECT 1 AS n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"parquet", "csv", "memory"})
  void everyAcknowledgedRowIsThereOnce(String engine) throws Exception {
    new MixedWrites("mixed_" + engine, engine).check(List.of(url), 12);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "INSERT OVERWRITE t SELECT n + 10 FROM t",
        "INSERT OVERWRITE t SELECT n + 10 FROM v",
        "CREATE OR REPLACE TABLE t AS SELECT n + 10 AS n FROM v"
      })
  void aReplacementKeepsWhatWasAddedSinceItRead(String statement) throws Exception {
    assertThat(during(statement + HELD, "INSERT INTO t VALUES (2)")).isEqualTo("done");
    assertThat(sql.rows("SELECT n FROM t ORDER BY n")).containsExactly("2", "11");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
      CREATE OR REPLACE TABLE t AS SELECT n, 0 AS m FROM t # INSERT INTO t VALUES (2) # 3
      CREATE OR REPLACE TABLE t USING csv AS SELECT n FROM v # INSERT INTO t VALUES (2) # 3
      INSERT OVERWRITE t SELECT n + 10 FROM t # INSERT OVERWRITE t VALUES (5) # 5
      CREATE OR REPLACE TABLE t AS SELECT n FROM t # CREATE OR REPLACE TABLE t AS SELECT 6 AS n # 6
      """)
  void oneThatCannotKeepItFails(String statement, String meanwhile, String sum) throws Exception {
    assertThat(during(statement + HELD, meanwhile)).isEqualTo("40001");
    assertThat(sql.value("SELECT sum(n) FROM t")).isEqualTo(sum);
  }

  @Test
  void aDroppedTableIsNotBroughtBack() throws Exception {
    assertThat(during("CREATE OR REPLACE TABLE t AS SELECT n FROM t" + HELD, "DROP TABLE t"))
        .isEqualTo("40001");
    assertThat(sql.failure("SELECT * FROM t")).startsWith("42P01");
  }

  @Test
  void aReplacementThatDoesNotReadItsTableReplacesAll() throws Exception {
    assertThat(during("INSERT OVERWRITE t SELECT n + 6 FROM app.gate", "INSERT INTO t VALUES (2)"))
        .isEqualTo("done");
    assertThat(sql.rows("SELECT n FROM t")).containsExactly("7");
  }

  /** Runs the second statement while the first waits at the gate, and gives the first's end. */
  private static String during(String held, String meanwhile) throws Exception {
    CompletableFuture<String> outcome =
        CompletableFuture.supplyAsync(
            () -> {
              try (Console other = new Console(url)) {
                other.update(held);
                return "done";
              } catch (SQLException e) {
                return e.getSQLState();
              }
            });
    REACHED.acquire();
    try {
      sql.update(meanwhile);
    } finally {
      OPENED.release();
    }
    return outcome.get();
  }
}
