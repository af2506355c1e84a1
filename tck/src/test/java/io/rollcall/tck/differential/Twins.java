package io.rollcall.tck.differential;

import static org.awaitility.Awaitility.await;

import io.rollcall.node.Node;
import io.rollcall.tck.harness.ChildJvm;
import io.rollcall.tck.harness.Databases;
import io.rollcall.tck.harness.ServerProcess;
import java.io.File;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * The tables of {@code tables.sql} twice: in a real PostgreSQL, and spread over three nodes. With
 * {@code -Dolder.node=JAR}, one node runs that jar of an earlier release.
 */
final class Twins implements AutoCloseable {
  private static final List<String> NODE_IDS = List.of("a", "b", "c");

  private final Connection postgres = emptyDatabase();
  private final ServerProcess server =
      ServerProcess.start("-Xmx512m", "-Duser.timezone=Asia/Tokyo");
  private final List<Node> nodes = new ArrayList<>();
  private final List<ChildJvm> olderNodes = new ArrayList<>();

  Twins() throws SQLException {}

  void fill(Path folder) throws SQLException, IOException {
    try (Statement statement = postgres.createStatement();
        Connection ours = server.connect()) {
      statement.execute("CREATE SCHEMA source; CREATE SCHEMA app; SET search_path = source");
      statement.execute(Corpus.resource("tables.sql"));
      statement.execute("SET search_path = app");
      List<String> tables =
          Outcome.of(postgres, "SELECT tablename FROM pg_tables WHERE schemaname = 'source'")
              .rows()
              .stream()
              .map(row -> (String) row.get(0))
              .toList();
      for (int node = 0; node < NODE_IDS.size(); node++) {
        List<Share> shares = new ArrayList<>();
        for (String table : tables) {
          shares.add(
              Share.of(
                  table,
                  statement.executeQuery(
                      "SELECT * FROM source.%s WHERE id %% 3 = %d".formatted(table, node))));
        }
        startNode(NODE_IDS.get(node), shares, folder);
      }
      for (String table : tables) {
        statement.execute(
            """
            CREATE TABLE %1$s AS
            SELECT chr(97 + id %% 3) AS node_id, CASE id %% 3 WHEN 2 THEN 'batch' ELSE 'web' END AS node_service, *
            FROM source.%1$s"""
                .formatted(table));
        await()
            .atMost(Duration.ofMinutes(2))
            .until(
                () ->
                    Outcome.of(ours, "SELECT DISTINCT node_id FROM app." + table).rows().size()
                        == NODE_IDS.size());
      }
    }
  }

  private void startNode(String id, List<Share> shares, Path folder) throws IOException {
    String olderJar = System.getProperty("older.node");
    if (olderJar == null || !id.equals("b")) {
      nodes.add(Share.startNode(server.address(), id, shares));
      return;
    }
    Path file = folder.resolve("shares");
    try (ObjectOutputStream out = new ObjectOutputStream(Files.newOutputStream(file))) {
      out.writeObject(shares.toArray(Share[]::new));
    }
    String classes = Share.class.getProtectionDomain().getCodeSource().getLocation().getPath();
    olderNodes.add(
        ChildJvm.start(
            Share.class,
            List.of("-cp", olderJar + File.pathSeparator + classes),
            server.address(),
            id,
            file.toString()));
  }

  /** Text is ordered by code point there too, and cased by Unicode's tables. */
  private static Connection emptyDatabase() throws SQLException {
    String first = Databases.postgres().createDatabase();
    try (Connection connection = Databases.postgres().connect(first);
        Statement statement = connection.createStatement()) {
      statement.execute(
          "CREATE DATABASE %s_c TEMPLATE template0 LOCALE_PROVIDER libc LC_COLLATE 'C' LC_CTYPE 'C.UTF-8'"
              .formatted(first));
    }
    return Databases.postgres().connect(first + "_c");
  }

  Connection postgres() {
    return postgres;
  }

  ServerProcess server() {
    return server;
  }

  @Override
  public void close() throws SQLException {
    nodes.forEach(Node::close);
    olderNodes.forEach(ChildJvm::close);
    server.close();
    postgres.close();
  }
}
