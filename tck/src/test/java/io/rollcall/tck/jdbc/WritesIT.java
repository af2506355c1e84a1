package io.rollcall.tck.jdbc;

import static io.rollcall.tck.jdbc.Results.assertFails;
import static io.rollcall.tck.jdbc.Results.column;
import static io.rollcall.tck.jdbc.Results.upTo;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.rollcall.jdbc.ResultWriter;
import io.rollcall.jdbc.RollcallConnection;
import io.rollcall.jdbc.SaveMode;
import io.rollcall.tck.harness.ChildJvm;
import io.rollcall.tck.harness.ServerProcess;
import io.rollcall.tck.harness.Switchboard;
import java.sql.BatchUpdateException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Counts, batches and lost replies of statements that write. */
@JdbcSuite
class WritesIT {
  private Fixture fixture;

  @BeforeEach
  void createTable(Fixture shared) throws SQLException {
    fixture = shared;
    run("CREATE SCHEMA writes");
    run("CREATE TABLE writes.t (id INTEGER) USING memory");
  }

  @AfterEach
  void dropTables() throws SQLException {
    run("DROP SCHEMA writes CASCADE");
  }

  @ParameterizedTest
  @EnumSource
  void aWriteReportsItsRowsAndMayBeRepeated(Client client) throws SQLException {
    try (Connection connection = fixture.connect(client)) {
      Statement statement = connection.createStatement();
      assertThat(statement.executeUpdate("INSERT INTO writes.t VALUES 1, 2")).isEqualTo(2);
      assertThat(statement.execute("INSERT INTO writes.t VALUES 1, 2")).isFalse();
      assertThat(statement.getUpdateCount()).isEqualTo(2);
      PreparedStatement copy =
          connection.prepareStatement(
              "INSERT INTO writes.t SELECT id FROM app.numbers WHERE id < ?");
      copy.setInt(1, 3);
      assertThat(copy.executeUpdate()).isEqualTo(3);
      assertThat(copy.executeUpdate()).isEqualTo(3);
    }
    assertThat(ids()).hasSize(10);
  }

  @ParameterizedTest
  @EnumSource
  void aPreparedBatchIsOneRequestAndAllOrNothing(Client client) throws Exception {
    try (Switchboard relay = new Switchboard(fixture.server().port());
        Connection connection = DriverManager.getConnection(client.url(relay.address()))) {
      PreparedStatement insert = batchOf(connection, 0, 1, 2);
      int before = relay.timesSent("POST ");
      assertThat(insert.executeBatch()).containsExactly(1, 1, 1);
      assertThat(relay.timesSent("POST ")).isEqualTo(before + 1);
      assertThatThrownBy(batchOf(connection, 3, Long.MAX_VALUE)::executeBatch)
          .hasMessageContaining("out of range")
          .isInstanceOf(client == Client.ROLLCALL ? BatchUpdateException.class : Exception.class);
    }
    assertThat(ids()).isEqualTo(upTo(3));
  }

  @ParameterizedTest
  @EnumSource
  void aWriteWhoseReplyIsLostIsAppliedOnce(Client client) throws Exception {
    try (Switchboard relay = new Switchboard(fixture.server().port());
        Switchboard second = new Switchboard(fixture.server().port());
        Connection one = DriverManager.getConnection(client.url(relay.address()));
        Connection two = DriverManager.getConnection(client.url(second.address()))) {
      Statement statement = one.createStatement();
      PreparedStatement batch = batchOf(two, 1, 2);
      relay.loseNextReply();
      assertFails("08007", () -> statement.executeUpdate("INSERT INTO writes.t VALUES 0"));
      second.loseNextReply();
      assertThatThrownBy(batch::executeBatch).hasMessageContaining("lost");
    }
    assertThat(ids()).isEqualTo(upTo(3));
  }

  @Test
  void aRollbackSaysThatItUndidNothing() throws SQLException {
    try (Connection ours = fixture.connect();
        Connection stock = fixture.connect(Client.AVATICA_PROTOBUF)) {
      for (Connection connection : List.of(ours, stock)) {
        connection.setAutoCommit(false);
        connection.createStatement().execute("INSERT INTO writes.t VALUES 0");
      }
      ours.rollback();
      assertThat((Throwable) ours.getWarnings()).hasMessageContaining("undid nothing");
      assertThatThrownBy(stock::rollback).hasMessageContaining("undid nothing");
    }
  }

  @Test
  void aRefusedOrCancelledWriteLeavesNoRows() throws Exception {
    try (Connection connection = fixture.connect()) {
      Statement statement = connection.createStatement();
      assertFails("07005", () -> statement.executeQuery("INSERT INTO writes.t VALUES 0"));
      FutureTask<SQLException> write =
          new FutureTask<>(
              () ->
                  assertFails(
                      "57014",
                      () -> statement.execute("INSERT INTO writes.t " + Fixture.ENDLESS_COUNT)));
      new Thread(write).start();
      fixture.awaitEndlessWork();
      statement.cancel();
      assertThat((Throwable) write.get()).hasMessage("The statement was cancelled.");
      connection.setReadOnly(true);
      assertFails("25006", () -> statement.execute("INSERT INTO writes.t VALUES 0"));
    }
    fixture.awaitNoEndlessWork();
    assertThat(ids()).isEmpty();
  }

  @Test
  void theWriterSavesInEachModeUnderAnyName() throws SQLException {
    String name = "writes.\"a.\"\"b'; --\"";
    try (Connection connection = fixture.connect()) {
      ResultWriter writer =
          connection
              .unwrap(RollcallConnection.class)
              .write("SELECT id AS \"i\"\"d\", label FROM app.numbers WHERE id < 5 -- few")
              .format("memory")
              .bucketBy(2, "i\"d")
              .sortBy("label");
      assertThat(writer.saveAsTable(name)).isEqualTo(5);
      assertFails("42710", () -> writer.saveAsTable(name));
      assertThat(writer.mode(SaveMode.IGNORE).saveAsTable(name)).isZero();
      assertThat(writer.mode(SaveMode.APPEND).saveAsTable(name)).isEqualTo(5);
      assertThat(column(connection, "SELECT * FROM " + name)).hasSize(10);
      assertThat(writer.mode(SaveMode.OVERWRITE).saveAsTable(name)).isEqualTo(5);
      assertThat(column(connection, "SELECT * FROM " + name + " ORDER BY 1")).isEqualTo(upTo(5));

      connection
          .unwrap(RollcallConnection.class)
          .write("SELECT id, id % 2 AS odd FROM app.numbers")
          .format("csv")
          .option("delimiter", ";")
          .partitionBy("odd")
          .saveAsTable("writes.files");
      assertThat(column(connection, "SHOW CREATE TABLE writes.files").get(0))
          .contains("csv", "';'", "PARTITIONED BY");
    }
  }

  @Test
  void theCommandPrintsTheCount() {
    try (ChildJvm sql =
        ChildJvm.start(
            ServerProcess.command(
                "sql", fixture.server().url(), "-e", "INSERT INTO writes.t VALUES 1, 2"))) {
      assertThat(sql.awaitLine("2 rows", Fixture.PATIENCE)).isEqualTo("2 rows written.");
    }
  }

  private static PreparedStatement batchOf(Connection connection, long... ids) throws SQLException {
    PreparedStatement insert = connection.prepareStatement("INSERT INTO writes.t VALUES (?)");
    for (long id : ids) {
      insert.setLong(1, id);
      insert.addBatch();
    }
    return insert;
  }

  private List<String> ids() throws SQLException {
    return fixture.ask("SELECT id FROM writes.t ORDER BY id");
  }

  private void run(String sql) throws SQLException {
    try (Connection connection = fixture.connect()) {
      connection.createStatement().execute(sql);
    }
  }

  @Test
  void aBatchOfOtherWritesSaysWhatStandsAndNeverReplaces() throws SQLException {
    try (Connection connection = DriverManager.getConnection(fixture.server().url())) {
      assertThatThrownBy(dividing(connection, "INSERT INTO writes.t SELECT 1 / ?")::executeBatch)
          .hasMessageContaining("Item 2 of the batch failed, and those before it stand");
      assertThatThrownBy(
              dividing(connection, "INSERT OVERWRITE writes.t SELECT 1 / ?")::executeBatch)
          .hasMessageContaining("would replace the one before it");
    }
    assertThat(ids()).isEqualTo(upTo(1));
  }

  private static PreparedStatement dividing(Connection connection, String sql) throws SQLException {
    PreparedStatement statement = connection.prepareStatement(sql);
    for (int divisor : new int[] {2, 0}) {
      statement.setInt(1, divisor);
      statement.addBatch();
    }
    return statement;
  }
}
