package io.rollcall.tck.files;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Ordinary files that are easily misread. */
class MisreadFilesIT {
  @TempDir static Path folder;
  private static FileServer db;

  @BeforeAll
  static void start() throws Exception {
    db = FileServer.start(folder);
  }

  @AfterAll
  static void stop() throws SQLException {
    db.close();
  }

  /** A ~ stands for a line break. */
  private static String declare(String text) throws IOException {
    db.save("t.csv", text.replace('~', '\n'));
    return "CREATE OR REPLACE EXTERNAL TABLE t USING csv LOCATION 't.csv'";
  }

  private static String parquet(String fixture) throws IOException {
    try (InputStream bytes = MisreadFilesIT.class.getResourceAsStream("/files/" + fixture)) {
      db.save(fixture, bytes.readAllBytes());
    }
    return " USING parquet LOCATION '" + fixture + "'";
  }

  @ParameterizedTest
  @ValueSource(strings = {"\t", ";", "|"})
  void aPointMayGroupThousandsUnlessCommasSeparateTheFields(String separator) throws Exception {
    String create = declare("name,qty~Ada,1.250~Bo,12.000~Cy,800".replace(",", separator));
    db.fails(create, "22P04", "line 2", "either decimals or thousands");
    db.run(create + " OPTIONS (decimal ',')");
    db.gives("SELECT sum(qty) FROM t", "14050");
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '»',
      quoteCharacter = '`',
      textBlock =
          """
          k,v~a,9%~b,85%                » '9%', and so is read as text
          k,v~a,"$1,234.50"~b,$900.00   » '$1,234.50', and so is read as text
          k;v~a;12,50 €~b;9,00 €        » '12,50 €', and so is read as text
          k,v~a,12.50~b,(9.00)~c,(1.00) » '(9.00)', and so is read as text
          v,n~1.10,1~1.1,2~1.20,3       » '1.10', which is read as a number
          version,n~1.10,1~1.20,3       » '1.10', which is read as a number
          v,n~12E3,1~1234,2             » '12E3', which is read as a number
          """)
  void aTypeThatMayNotBeMeantGetsAWarning(String text, String warning) throws Exception {
    db.run(declare(text));
    assertThat(db.warnings()).singleElement().asString().contains("t.csv, line ", warning);
  }

  @ParameterizedTest
  @ValueSource(strings = {"1.50~2.25~3", "1.0~2.25", "1.2e3~1e-5", "w1~w2", "10.0.0.1~10.0.0.2"})
  void plainValuesGetNone(String values) throws Exception {
    db.run(declare("k,v~a," + values.replace("~", "~a,")));
    assertThat(db.warnings()).isEmpty();
  }

  @Test
  void aTitleAsWideAsTheTableIsNoHeader() throws Exception {
    db.run(declare("Sales, January~~name,amount~ Ada,1.5~Bo,2.5"));
    assertThat(db.warnings()).singleElement().asString().contains("line 3", "taken for the header");
    db.gives("SELECT name, amount FROM t", " Ada|1.5", "Bo|2.5");

    db.run(declare("name,amount~~Ada,1.5~Bo,2.5"));
    db.gives("SELECT sum(amount) FROM t", "4.0");

    String create = declare("Staff, January~~name,city~Ada,Oslo");
    db.fails(create, "22P04", "skip '2'", "skip '0'");
    db.run(create + " OPTIONS (skip '2')");
    db.gives("SELECT name, city FROM t", "Ada|Oslo");

    declare("name,city~~Ada,Oslo~Bo,Rome");
    db.run("CREATE OR REPLACE TABLE t (name VARCHAR) USING csv LOCATION 't.csv'");
    db.gives("SELECT * FROM t", "Ada", "Bo");
  }

  @Test
  void aShortYearBesideAMonthsNameIsReadUnlessItsCenturyIsInDoubt() throws Exception {
    db.run(declare("id,joined~1,31-Jan-24~2,03-Feb-99"));
    db.gives("SELECT joined FROM t", "2024-01-31", "1999-02-03");
    db.fails(declare("id,born~1,31-Jan-24~2,03-Feb-55"), "22P04", "line 3", "1969 to 2068");
  }

  @ParameterizedTest
  @ValueSource(strings = {"a", "a, b"})
  void aRowOfNullsThatWeWroteIsThereWhenTheFileIsDeclaredAgain(String columns) throws Exception {
    String place = " USING csv LOCATION 'nulls" + columns.length() + "'";
    db.run(
        "CREATE OR REPLACE TABLE written%s AS SELECT %s FROM (VALUES (NULL, NULL), (1, 'x'), (NULL, NULL)) v(a, b)"
            .formatted(place, columns),
        "CREATE OR REPLACE TABLE again" + place);
    assertThat(db.warnings()).isEmpty();
    assertThat(db.rows("SELECT * FROM again"))
        .hasSize(3)
        .isEqualTo(db.rows("SELECT * FROM written"));
  }

  @Test
  void anOptionKeepsTheEmptyRowsOfAnyFile() throws Exception {
    String create = declare("a,b~,~~1,x~");
    db.run(create);
    assertThat(db.warnings()).singleElement().asString().contains("empty_rows 'keep'");
    db.run(create + " OPTIONS (empty_rows 'keep')");
    db.gives("SELECT * FROM t", "∅|∅", "1|x");
  }

  @Test
  void onlyAFileThatSaysSoLosesTheApostropheBeforeAFormula() throws Exception {
    db.save("both/part-1-0.csv", "s\n'=1\n");
    db.save("both/part-2-0.escaped.csv", "s\n'=2\n");
    db.run("CREATE TABLE both_kinds USING csv LOCATION 'both'");
    db.gives("SELECT s FROM both_kinds", "'=1", "=2");
  }

  @Test
  void foldersAreNamedAsSparkNamesThem() throws Exception {
    db.run(
        "CREATE TABLE cities PARTITIONED BY (city) LOCATION 'cities' AS"
            + " SELECT * FROM (VALUES (1, 'Zürich'), (2, ''), (3, NULL)) v(n, city)");
    assertThat(db.warnings()).singleElement().asString().contains("empty text in column city");
    boolean unicode = "UTF-8".equals(System.getProperty("sun.jnu.encoding"));
    assertThat(Session.tree(db.files.resolve("cities")))
        .filteredOn(name -> name.matches("city=[^/]*"))
        .containsExactlyInAnyOrder(
            unicode ? "city=Zürich" : "city=Z%C3%BCrich", "city=__HIVE_DEFAULT_PARTITION__");
    db.run("CREATE TABLE cities_again LOCATION 'cities'");
    db.gives("SELECT * FROM cities_again ORDER BY n", "1|Zürich", "2|", "3|∅");
  }

  @Test
  void nanosecondsWithAZoneAreATimestamp() throws Exception {
    db.run("CREATE TABLE zoned" + parquet("tz.parquet"));
    db.gives("SELECT count(*) FROM zoned WHERE ns = us AND ns >= '2026-03-01T10:00:00'", "1");
  }

  @Test
  void aDecimalThatIsTooWideIsRefused() throws Exception {
    String place = parquet("dec76.parquet");
    db.fails("CREATE TABLE wide" + place, "0A000", "Column x", "more than 38 digits");
    db.fails("CREATE TABLE wide (x DOUBLE)" + place, "0A000", "more than 38 digits");
  }

  @ParameterizedTest
  @CsvSource({
    "_delta_log/00000000000000000000.json, Delta Lake",
    "metadata/v1.metadata.json, Iceberg",
    ".hoodie/hoodie.properties, Hudi",
    "snapshot/LATEST, Paimon",
    "delta_0000001_0000001/bucket_00000, Hive",
    "_spark_metadata/0, Spark"
  })
  void aTableFormatIsRefusedByName(String mark, String format) throws Exception {
    String lake = "lake" + mark.hashCode();
    db.save(lake + "/t/data/a.csv", "n\n1\n");
    db.run("CREATE OR REPLACE TABLE lake USING csv LOCATION '" + lake + "/t'");
    db.save(lake + "/t/" + mark, "");
    db.fails("SELECT * FROM lake", "0A000", format);
    for (String location : List.of(lake, lake + "/t/data")) {
      db.fails("CREATE TABLE other USING csv LOCATION '" + location + "'", "0A000", format);
    }
  }
}
