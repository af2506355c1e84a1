package io.rollcall.tck.files;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.BrokenBarrierException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Where a table may be, and that nobody else's files are touched. */
class LocationsIT {
  private static final String QUERY = " AS SELECT * FROM digits";

  @TempDir static Path folder;
  private static FileServer db;
  private static Path outside;

  @BeforeAll
  static void start() throws Exception {
    db = FileServer.start(folder);
    outside = Files.createDirectory(db.files.resolveSibling("files-not"));
    Files.writeString(outside.resolve("secret.csv"), "a\n1\n");
  }

  @AfterAll
  static void stop() throws SQLException {
    db.close();
  }

  private static List<String> tree(String location) throws IOException {
    return Session.tree(db.files.resolve(location));
  }

  @Test
  void noWayLeadsOutside() throws Exception {
    Files.createSymbolicLink(db.files.resolve("door"), outside);
    Files.createSymbolicLink(db.files.resolve("dangling"), outside.resolve("new"));
    for (String place :
        List.of(
            outside + "/x",
            "../files-not/x",
            "new/../../files-not/x",
            "door/x",
            "door/../files-not/x",
            "new/../door/x",
            "dangling",
            "file://" + outside + "/x",
            db.data + "/tables/x")) {
      db.fails("CREATE TABLE t LOCATION '" + place + "'" + QUERY, "42501", place, "--files");
    }
    db.fails("CREATE TABLE t USING csv LOCATION 'door/secret.csv'", "42501", "outside");
    db.fails("CREATE TABLE t LOCATION 's3://bucket/x'" + QUERY, "0A000", "URL");
    assertThat(Session.tree(outside)).containsExactly("secret.csv");
  }

  @Test
  void aLinkThatAppearsLaterIsNotFollowed() throws Exception {
    db.save("later/a.csv", "a\n1\n");
    db.run(
        "CREATE TABLE later USING csv LOCATION 'later'",
        "CREATE TABLE linked (v INT, p INT) PARTITIONED BY (p) LOCATION 'linked'");
    Files.createSymbolicLink(db.files.resolve("later/b.csv"), outside.resolve("secret.csv"));
    Files.createSymbolicLink(db.files.resolve("linked/p=1"), outside);
    db.fails("SELECT * FROM later", "42501", "b.csv", "outside");
    db.fails("INSERT INTO linked VALUES (1, 1)", "58020", "link");
    assertThat(Session.tree(outside)).containsExactly("secret.csv");
  }

  @ParameterizedTest
  @ValueSource(strings = {"notes.txt", ".hidden", "p=1/data.parquet"})
  void aFolderThatHoldsAnythingIsRefusedInEveryMode(String content) throws Exception {
    String place = "full" + content.length();
    Path file = db.save(place + "/" + content, "mine");
    List<String> before = tree(place);
    db.run("CREATE OR REPLACE TABLE elsewhere" + QUERY);
    for (String start :
        List.of(
            "TABLE t",
            "TABLE IF NOT EXISTS t",
            "OR REPLACE TABLE t",
            "OR APPEND TABLE t",
            "OR REPLACE TABLE elsewhere")) {
      db.fails(
          "CREATE " + start + " LOCATION '" + place + "'" + QUERY, "42710", "already holds files");
    }
    db.fails("CREATE TABLE t LOCATION '" + file + "'" + QUERY, "42710", "is a file");
    db.fails("CREATE TABLE t LOCATION '" + file + "/x'" + QUERY, "42710", "is a file");
    assertThat(tree(place)).isEqualTo(before);
    assertThat(file).hasContent("mine");
  }

  @Test
  void aFolderIsOneTablesAndOnlyItsFilesAreDeleted() throws Exception {
    String place = "own [1]*'s";
    String location = " LOCATION '" + place.replace("'", "''") + "'";
    db.run("CREATE TABLE own (d INT)" + location);
    db.fails("CREATE TABLE other" + location + QUERY, "42710", "another table");
    db.fails(
        "CREATE TABLE other" + location.replaceFirst("'$", "/inner'") + QUERY, "42710", "inside");
    Path notes = db.save(place + "/notes.md", "mine");

    db.run(
        "INSERT INTO own VALUES (1)",
        "ALTER TABLE own RENAME TO renamed",
        "CREATE OR APPEND TABLE renamed" + location + QUERY,
        "CREATE OR REPLACE TABLE renamed USING csv"
            + location
            + " AS SELECT sum(d) AS total FROM renamed");
    db.gives("SELECT * FROM renamed", "46");
    Awaitility.await()
        .ignoreExceptions()
        .until(() -> tree(place).stream().noneMatch(name -> name.endsWith(".parquet")));

    db.run("DROP TABLE renamed");
    Awaitility.await().ignoreExceptions().until(() -> tree(place).size() == 2);
    assertThat(notes).hasContent("mine");
    db.fails("CREATE TABLE renamed" + location + QUERY, "42710", "already holds files");
    db.run("CREATE TABLE kept USING csv" + location);
    db.gives("SELECT * FROM kept", "46");
    assertThat(db.warnings()).singleElement().asString().contains("notes.md was left out");
    db.fails(
        "CREATE OR REPLACE TABLE kept USING csv" + location + QUERY,
        "42710",
        "already holds files");
  }

  @Test
  void aTableDeclaredOverItsOwnFilesKeepsThem() throws SQLException {
    db.run(
        "CREATE TABLE mirror LOCATION 'mirror'" + QUERY,
        "CREATE OR REPLACE EXTERNAL TABLE mirror LOCATION 'mirror'");
    db.gives("SELECT count(*) FROM mirror", "10");
  }

  @Test
  void aFailedCreationLeavesTheFolderAsItWas() throws Exception {
    Files.createDirectory(db.files.resolve("empty"));
    for (String place : List.of("empty", "empty/new/newer")) {
      db.fails(
          "CREATE TABLE failed PARTITIONED BY (d) LOCATION '"
              + place
              + "' AS SELECT d, 1 / (d - 9) AS x FROM digits",
          "22012",
          "zero");
      assertThat(db.files.resolve("empty")).isEmptyDirectory();
    }
    db.run("EXPLAIN CREATE TABLE failed LOCATION 'empty'" + QUERY);
    assertThat(db.files.resolve("empty")).isEmptyDirectory();
    db.run("CREATE TABLE failed LOCATION 'empty'" + QUERY);
  }

  @Test
  void ofTablesThatRaceForAFolderOneWins() throws Exception {
    for (int round = 0; round < 5; round++) {
      String place = "race" + round;
      List<String> outcomes =
          race(n -> "CREATE TABLE " + place + "_" + n + " LOCATION '" + place + "'" + QUERY);
      assertThat(outcomes).containsExactlyInAnyOrder("done", "42710", "42710", "42710");
      db.gives("SELECT count(*) FROM " + place + "_" + outcomes.indexOf("done"), "10");
      assertThat(tree(place)).hasSize(2);
    }
  }

  @Test
  void appendsThatRaceToCreateAFolderAllLand() throws Exception {
    for (int round = 0; round < 5; round++) {
      String table = "shared" + round;
      assertThat(race(n -> "CREATE OR APPEND TABLE " + table + " LOCATION '" + table + "'" + QUERY))
          .containsOnly("done");
      db.gives("SELECT count(*) FROM " + table, "40");
    }
  }

  private static List<String> race(IntFunction<String> statement) {
    CyclicBarrier start = new CyclicBarrier(4);
    ExecutorService threads = Executors.newFixedThreadPool(start.getParties());
    try {
      return IntStream.range(0, start.getParties())
          .mapToObj(
              n -> CompletableFuture.supplyAsync(() -> outcome(statement.apply(n), start), threads))
          .toList()
          .stream()
          .map(CompletableFuture::join)
          .toList();
    } finally {
      threads.shutdown();
    }
  }

  private static String outcome(String sql, CyclicBarrier start) {
    try (Session session = db.another()) {
      start.await();
      session.run(sql);
      return "done";
    } catch (SQLException e) {
      return e.getSQLState();
    } catch (InterruptedException | BrokenBarrierException e) {
      throw new AssertionError(e);
    }
  }
}
