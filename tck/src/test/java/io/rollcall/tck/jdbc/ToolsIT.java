package io.rollcall.tck.jdbc;

import static io.rollcall.tck.jdbc.Results.assertFails;
import static io.rollcall.tck.jdbc.Results.column;
import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import io.rollcall.jdbc.RollcallConnection;
import io.rollcall.jdbc.RollcallDataSource;
import io.rollcall.tck.harness.ChildJvm;
import io.rollcall.tck.harness.ServerProcess;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.logging.StreamHandler;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import schemacrawler.schema.Catalog;
import schemacrawler.schema.Column;
import schemacrawler.schema.Table;
import schemacrawler.schemacrawler.LimitOptionsBuilder;
import schemacrawler.schemacrawler.LoadOptionsBuilder;
import schemacrawler.schemacrawler.SchemaCrawlerOptions;
import schemacrawler.schemacrawler.SchemaCrawlerOptionsBuilder;
import schemacrawler.schemacrawler.SchemaInfoLevelBuilder;
import schemacrawler.tools.utility.SchemaCrawlerUtility;
import sqlline.SqlLine;
import us.fatehi.utility.datasource.DatabaseConnectionSource;
import us.fatehi.utility.datasource.DatabaseConnectionSources;
import us.fatehi.utility.datasource.MultiUseUserCredentials;

/** Real tools with nothing of ours but the driver. */
@JdbcSuite
class ToolsIT {
  @Test
  void stockSqllineListsQueriesAndExplainsAnError(Fixture fixture, @TempDir Path folder)
      throws Exception {
    Path script =
        Files.writeString(
            folder.resolve("script.sql"),
            """
            !tables
            !columns numbers
            !describe gc
            SELECT nope;
            SELECT upper(label) FROM app.numbers WHERE id = 7;
            """);
    String sqlline =
        Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator))
            .filter(jar -> jar.matches(".*(sqlline|jline|jansi)[^/\\\\]*\\.jar"))
            .collect(Collectors.joining(File.pathSeparator));
    List<String> flags =
        List.of(
            "-XX:TieredStopAtLevel=1",
            "-Duser.home=" + folder,
            "-cp",
            sqlline + File.pathSeparator + ServerProcess.home().resolve("rollcall-driver.jar"));
    try (ChildJvm jvm =
        ChildJvm.start(
            SqlLine.class,
            flags,
            "-u",
            fixture.server().url(),
            "-n",
            "ada",
            "-p",
            "x",
            "--isolation=TRANSACTION_NONE",
            "--maxWidth=400",
            "--force=true",
            "-f",
            script.toString())) {
      jvm.awaitLine("| N7 ", Duration.ofMinutes(1));
      assertThat(jvm.output())
          .contains("slow_query", "seen_on", "total_ms", "state=42703")
          .doesNotContain("io.rollcall.internal", "REPEATABLE_READ");
    }
  }

  @Test
  void schemaCrawlerCrawlsEverythingWithoutAComplaint(Fixture fixture) throws Exception {
    List<String> complaints = new CopyOnWriteArrayList<>();
    Handler listener =
        new StreamHandler() {
          @Override
          public synchronized void publish(LogRecord record) {
            if (record.getThrown() != null
                || record.getLevel().intValue() >= Level.WARNING.intValue()) {
              complaints.add(record.getMessage() + ": " + record.getThrown());
            }
          }
        };
    SchemaCrawlerOptions everything =
        SchemaCrawlerOptionsBuilder.newSchemaCrawlerOptions()
            .withLimitOptions(
                LimitOptionsBuilder.builder()
                    .includeAllRoutines()
                    .includeAllSequences()
                    .includeAllSynonyms()
                    .tableTypes((String) null)
                    .toOptions())
            .withLoadOptions(
                LoadOptionsBuilder.builder()
                    .withSchemaInfoLevel(SchemaInfoLevelBuilder.maximum())
                    .toOptions());
    List<Logger> logs = List.of(Logger.getLogger("schemacrawler"), Logger.getLogger("us.fatehi"));
    for (Logger log : logs) {
      log.setUseParentHandlers(false);
      log.addHandler(listener);
    }
    try (DatabaseConnectionSource source =
            DatabaseConnectionSources.newDatabaseConnectionSource(
                fixture.server().url(), new MultiUseUserCredentials("ada", "x"));
        Connection connection = fixture.connect()) {
      Catalog catalog = SchemaCrawlerUtility.getCatalog(source, everything);

      assertThat(complaints).isEmpty();
      DatabaseMetaData metadata = connection.getMetaData();
      assertThat(catalog.getTables())
          .extracting(Table::getName)
          .contains("samples", "threads")
          .containsExactlyInAnyOrderElementsOf(
              column(metadata.getTables(null, null, null, null), "TABLE_NAME"));
      assertThat(catalog.getTables())
          .flatExtracting(Table::getColumns)
          .extracting(Column::getName)
          .containsExactlyInAnyOrderElementsOf(
              column(metadata.getColumns(null, null, null, null), "COLUMN_NAME"));
      assertThat(catalog.getTables())
          .filteredOn(table -> table.getName().equals("gc"))
          .singleElement()
          .extracting(Table::getRemarks)
          .asString()
          .contains("garbage");
    } finally {
      logs.forEach(log -> log.removeHandler(listener));
    }
  }

  @Test
  void aPoolTakesTheDataSourceByItsClassName(Fixture fixture) throws SQLException {
    HikariConfig config = new HikariConfig();
    config.setDataSourceClassName(RollcallDataSource.class.getName());
    config.addDataSourceProperty("url", fixture.server().url() + "/rollcall/app?user=url");
    config.setUsername("ada");
    config.setMaximumPoolSize(1);
    try (HikariDataSource pool = new HikariDataSource(config);
        Connection connection = pool.getConnection()) {
      assertThat(column(connection, "SELECT count(*) FROM numbers")).containsExactly("1000");
      assertThat(connection.getMetaData().getUserName()).isEqualTo("ada");
      assertThat(connection.isWrapperFor(RollcallConnection.class)).isTrue();
    }
    RollcallDataSource wrong = new RollcallDataSource();
    wrong.setUrl("jdbc:postgresql:shop");
    assertFails("08001", wrong::getConnection);
  }
}
