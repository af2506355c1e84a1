package io.rollcall.internal.catalog.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import io.rollcall.internal.catalog.NameScope;
import io.rollcall.internal.catalog.TableDescriptor;
import io.rollcall.internal.catalog.TableName;
import io.rollcall.internal.protocol.Column;
import io.rollcall.internal.protocol.DataType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class StoreTest {
  private static final TableDescriptor TABLE =
      new TableDescriptor(
          "id-1",
          TableName.own("public", "Orders"),
          "",
          "a remark",
          List.of(new Column("total", DataType.decimal(12, 2), "in euros")),
          Map.of(),
          0,
          Map.of("key", "value"));

  @TempDir Path folder;

  @Test
  void aDescriptorComesBackAsItWasWritten() {
    Path odd = folder.resolve("a b?mode=memory#%41");
    fill(odd);
    try (Store store = Store.inFolder(odd)) {
      assertThat(store.describe(Set.of(TABLE.name().folded())).join()).containsExactly(TABLE);
      assertThat(store.entries(NameScope.ALL).join())
          .containsExactly(new StoredEntry("id-1", TABLE.name(), false, "a remark"));
    }
    assertThat(odd.resolve("catalog.db")).isRegularFile();
    assertThat(TABLE.engine()).isEqualTo("parquet");
  }

  @Test
  void everyCommitIsSynced() throws SQLException {
    Database database = Database.sqlite(folder, Format.CURRENT);
    try (Connection connection = database.pool().getConnection()) {
      int full = 2;
      assertThat(Sql.query(connection, "PRAGMA synchronous", List.of(), row -> row.getInt(1)))
          .containsExactly(full);
    } finally {
      database.closer().run();
    }
  }

  @Test
  void aChangeThatFailsLeavesNothing() {
    try (Store store = Store.inFolder(folder)) {
      assertThatThrownBy(
              () ->
                  store.change(
                      change -> {
                        change.addSchema("sales");
                        change.add(TABLE);
                        throw new IllegalStateException("midway");
                      }))
          .hasMessage("midway");
      assertThat(store.schemas().join()).containsExactly("public");
      assertThat(store.entries(NameScope.ALL).join()).isEmpty();
    }
  }

  /** SQLite's limit on pages ends a transaction as a full disk does. */
  @Test
  void aFullStoreChangesNothingAndSaysSoUntilItHasRoom() throws SQLException {
    fill(folder);
    HikariConfig one = new HikariConfig();
    one.setJdbcUrl("jdbc:sqlite:" + folder.resolve("catalog.db"));
    one.setMaximumPoolSize(1);
    HikariDataSource pool = new HikariDataSource(one);
    try (Store store = new Store(new Database(pool, "here", pool::close), Format.CURRENT)) {
      Consumer<Transaction> grow =
          change -> {
            change.remove(TABLE.id());
            change.add(TABLE.withOptions(Map.of("key", "x".repeat(100_000))));
          };
      limitPages(pool, 1);
      for (int attempt = 0; attempt < 3; attempt++) {
        assertThatThrownBy(() -> store.apply(grow)).hasMessageContaining("full");
        assertThat(store.describe(Set.of(TABLE.name().folded())).join()).containsExactly(TABLE);
      }
      assertThat(store.failure()).get().asString().contains("full");

      limitPages(pool, 1000);
      store.probe();
      assertThat(store.failure()).isEmpty();
      store.apply(grow);
    }
  }

  private static void limitPages(DataSource pool, int pages) throws SQLException {
    try (Connection connection = pool.getConnection()) {
      Sql.query(connection, "PRAGMA max_page_count = " + pages, List.of(), row -> true);
    }
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void aFolderThatHoldsOtherThingsStaysOpenButOurFilesDoNot() throws IOException {
    Set<PosixFilePermission> open = PosixFilePermissions.fromString("rwxr-xr-x");
    Path old = Files.createDirectories(folder.resolve("tables/old"));
    Path notes = Files.createDirectory(folder.resolve("notes"));
    for (Path each : List.of(folder, folder.resolve("tables"), old, notes)) {
      Files.setPosixFilePermissions(each, open);
    }
    fill(folder);
    assertThat(Files.getPosixFilePermissions(folder)).isEqualTo(open);
    assertThat(Files.getPosixFilePermissions(notes)).isEqualTo(open);
    for (Path each : List.of(old, folder.resolve("catalog.db"), folder.resolve("spill"))) {
      assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(each)))
          .endsWith("------");
    }
  }

  @Test
  void aSecondServerIsRefusedUntilTheFirstCloses() throws IOException {
    Path link = Files.createSymbolicLink(folder.resolve("link"), folder);
    try (Store first = Store.inFolder(folder)) {
      assertThatThrownBy(() -> Store.inFolder(link)).hasMessageContaining("Another server");
      assertThat(first.schemas().join()).containsExactly("public");
    }
    Store.inFolder(link).close();
  }

  @Test
  void anOlderStoreIsMigratedWholeOrNotAtAll() throws SQLException {
    fill(folder);
    String step = "ALTER TABLE rollcall_tables ADD COLUMN owner TEXT";
    assertThatThrownBy(() -> open(next(step, "NOT SQL"))).hasMessageContaining("failed");
    assertThat(version()).isEqualTo(Format.CURRENT.version());
    // The step would fail if the first attempt had left its column, or if it were taken twice.
    for (int start = 0; start < 2; start++) {
      try (Store store = open(next(step))) {
        assertThat(store.describe(Set.of(TABLE.name().folded())).join()).containsExactly(TABLE);
      }
    }
    assertThat(version()).isEqualTo(Format.CURRENT.version() + 1);
  }

  @Test
  void aNewerStoreIsRefusedUntouched(@TempDir Path crashed) throws IOException {
    fill(folder);
    Store newer = open(next("CREATE TABLE later (x TEXT)"));
    for (String file : List.of("catalog.db", "catalog.db-wal")) {
      Files.copy(folder.resolve(file), crashed.resolve(file));
    }
    newer.close();
    for (Path each : List.of(folder, crashed)) {
      byte[] before = Files.readAllBytes(each.resolve("catalog.db"));
      assertThatThrownBy(() -> Store.inFolder(each))
          .hasMessageContainingAll("format " + (Format.CURRENT.version() + 1), "newer Rollcall");
      assertThat(each.resolve("catalog.db")).hasBinaryContent(before);
    }
  }

  @Test
  void whatIsNoStoreIsRefusedUntouched() throws IOException {
    Path file = Files.writeString(folder.resolve("catalog.db"), "not a database ".repeat(100));
    assertThatThrownBy(() -> Store.inFolder(folder))
        .hasMessageContainingAll(file.toString(), "not a database");
    assertThat(file).hasContent("not a database ".repeat(100));
    assertThatThrownBy(() -> Store.inFolder(file)).hasMessageContaining("it is not a folder");
  }

  private static void fill(Path folder) {
    try (Store store = Store.inFolder(folder)) {
      store.change(
          change -> {
            change.add(TABLE);
            return true;
          });
    }
  }

  private static Format next(String... statements) {
    List<List<String>> steps = new ArrayList<>(Format.CURRENT.steps());
    steps.add(List.of(statements));
    return new Format(steps);
  }

  private Store open(Format format) {
    return new Store(Database.sqlite(folder, format), format);
  }

  private int version() throws SQLException {
    try (Connection connection =
        DriverManager.getConnection("jdbc:sqlite:" + folder.resolve("catalog.db"))) {
      return next("").check(connection, "here");
    }
  }
}
