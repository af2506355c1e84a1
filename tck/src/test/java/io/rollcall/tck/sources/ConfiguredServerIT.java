package io.rollcall.tck.sources;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.rollcall.tck.harness.ChildJvm;
import io.rollcall.tck.harness.ServerProcess;
import io.rollcall.tck.sources.TestDatabase.Vendor;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The packaged server with a configuration file. */
class ConfiguredServerIT {
  private static final Duration PATIENCE = Duration.ofMinutes(2);

  @TempDir Path folder;

  @Test
  void theExampleJoinsCartsToCustomers() throws Exception {
    Path crm = Path.of(System.getProperty("rollcall.checkout"), "examples", "crm");
    TestDatabase db = TestDatabase.create(Vendor.POSTGRESQL, folder);
    db.execute(Files.readString(crm.resolve("customers.sql")));
    Map<String, String> variables =
        Map.of("CRM_URL", db.url(), "CRM_USER", db.user(), "CRM_PASSWORD", db.password());
    String classPath =
        Stream.of("demo/*", "rollcall-node.jar", "rollcall-driver.jar")
            .map(part -> ServerProcess.home() + "/" + part)
            .collect(Collectors.joining(File.pathSeparator));
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    try (ServerProcess server = ServerProcess.startWith(crm.resolve("rollcall.toml"), variables);
        ChildJvm example =
            ChildJvm.start(
                new ProcessBuilder(
                    java,
                    "-cp",
                    classPath,
                    "io.rollcall.examples.JoinCartsToCustomers",
                    server.address()))) {
      assertThat(example.awaitLine("Eve", PATIENCE)).isEqualTo("Eve Curie | web-2 | 120.000000000");
      assertThat(example.awaitLine("", PATIENCE)).isEqualTo("Ada Byron | web-1 | 31.500000000");
      assertThat(example.awaitExit(PATIENCE)).isZero();
      await()
          .untilAsserted(
              () ->
                  assertThat(example.output())
                      .containsPattern("Filter \\| \\d+ \\| node \\| .*items > 0")
                      .containsPattern("Filter \\| \\d+ \\| source \\| .*tier = 'gold'")
                      .doesNotContain("card_number", "Bob"));
    }
  }

  @Test
  @Tag("long")
  void driversDefaultsAndPasswords() throws Exception {
    TestDatabase h2 = TestDatabase.create(Vendor.H2, folder);
    h2.execute("CREATE TABLE t AS SELECT 42 AS a");
    Files.copy(
        ServerProcess.home().resolve("demo/h2.jar"),
        Files.createDirectory(folder.resolve("drivers")).resolve("h2.jar"));
    TestDatabase postgres = TestDatabase.create(Vendor.POSTGRESQL, folder);
    TestDatabase mariadb = TestDatabase.create(Vendor.MARIADB, folder);
    mariadb.execute("CREATE TABLE t AS SELECT 43 AS a");
    String toml =
        h2.toml()
            + """
            [defaults]
            push_down = false
            [catalogs.mysql]
            url = '%s'
            user = 'tester'
            password = '${RIGHT}'
            [catalogs.refused]
            url = '%s'
            user = 'tester'
            password = 'hunter2'
            [catalogs.inline]
            url = '%s?user=tester&password=hunter2'
            [catalogs.echoed]
            url = '%3$s?password=hunter2&sslMode=hunter2'
            """
                .formatted(
                    mariadb.url().replace(":mariadb:", ":mysql:"), postgres.url(), mariadb.url());
    Path file = Files.writeString(folder.resolve("rollcall.toml"), toml);
    try (ServerProcess server = ServerProcess.startWith(file, Map.of("RIGHT", mariadb.password()));
        Connection connection = server.connect();
        Statement statement = connection.createStatement()) {
      String both =
          "SELECT x.a + y.a FROM src.public.t x, mysql." + mariadb.schema() + ".t y WHERE x.a > 1";
      assertThat(text(statement, both)).isEqualTo("85\n");
      assertThat(text(statement, "EXPLAIN " + both)).doesNotContain("WHERE");
      statement.execute("SET push_down = true");
      assertThat(text(statement, "EXPLAIN " + both)).contains("WHERE");
      for (String catalog : List.of("refused", "inline", "echoed")) {
        assertThatThrownBy(() -> text(statement, "SELECT * FROM " + catalog + ".s.t"))
            .hasMessageStartingWith("Catalog " + catalog + " cannot be reached: ")
            .hasMessageNotContaining("hunter2");
      }
      StringBuilder everything = new StringBuilder();
      for (String table :
          text(
                  statement,
                  "SELECT table_schema || '.' || table_name FROM information_schema.tables WHERE table_catalog = 'rollcall' AND table_name <> 'class_histogram'")
              .split("\n")) {
        everything.append(text(statement, "SELECT * FROM " + table));
      }
      assertThat(everything + server.jvm().output())
          .contains("refused")
          .doesNotContain("hunter2", mariadb.password(), h2.password());
    }
  }

  @Test
  void aWrongRuleStopsStartUp() throws Exception {
    Path file =
        Files.writeString(
            folder.resolve("wrong.toml"),
            "[catalogs.c]\nurl = 'jdbc:sqlite:c.db'\nrules = [\n  'a.b',\n  'orders',\n]\n");
    Path data = folder.resolve("data");
    try (ChildJvm server =
        ChildJvm.start(
            ServerProcess.command(
                "server", "--port", "0", "--data", data.toString(), "--config", file.toString()))) {
      assertThat(server.awaitLine("", PATIENCE))
          .startsWith("Error: " + file + ", line 5: ")
          .contains("orders");
      assertThat(server.awaitExit(PATIENCE)).isEqualTo(1);
    }
    assertThat(data).doesNotExist();
  }

  @Test
  void theStoreCanBeInPostgres() throws Exception {
    TestDatabase db = TestDatabase.create(Vendor.POSTGRESQL, folder);
    String toml = db.toml().replace("catalogs.src", "store");
    try (Gateway first = new Gateway(toml, folder);
        Gateway second = new Gateway(toml, folder)) {
      first.execute("CREATE VIEW v AS SELECT 7 AS a");
      assertThat(second.rows("SELECT a FROM v")).containsExactly("7");
    }
  }

  private static String text(Statement statement, String sql) throws SQLException {
    StringBuilder text = new StringBuilder();
    try (ResultSet rows = statement.executeQuery(sql)) {
      while (rows.next()) {
        for (int c = 1; c <= rows.getMetaData().getColumnCount(); c++) {
          text.append(c == 1 ? "" : "|").append(rows.getString(c));
        }
        text.append('\n');
      }
    }
    return text.toString();
  }
}
