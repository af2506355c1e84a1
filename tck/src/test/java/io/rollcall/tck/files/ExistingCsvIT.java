package io.rollcall.tck.files;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** CSV as people save it reads like the clean file, or the message says which option to set. */
class ExistingCsvIT {
  private static final String CLEAN =
      """
      id,name,zip,amount,day,at,ok
      1,Zoë Müller,01234,1234.5,2024-01-02,2024-01-02 13:04:05,true
      2,Jo €,90210,-7.25,2024-03-25,2024-03-25 00:00:59,false
      3,,00501,,2023-12-31,2023-12-31 23:59:00,true
      """;
  private static final String SEMICOLONS = CLEAN.replace(',', ';');
  private static final String ISO_DATE = "(\\d{4})-(\\d\\d)-(\\d\\d)";
  private static final Charset WINDOWS = Charset.forName("windows-1252");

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

  private static Arguments form(String name, String text) {
    return arguments(name, text.getBytes(UTF_8));
  }

  static Stream<Arguments> readLikeTheCleanOne() {
    return Stream.of(
        form("clean", CLEAN),
        form("semicolons", SEMICOLONS),
        form("tabs", CLEAN.replace(',', '\t')),
        form("bars", CLEAN.replace(',', '|')),
        form("decimal commas", SEMICOLONS.replace('.', ',')),
        form("decimal commas in quotes", CLEAN.replaceAll("(-?\\d+)\\.(\\d+)", "\"$1,$2\"")),
        form("thousands points", SEMICOLONS.replace('.', ',').replace("1234,5", "1.234,5")),
        form("thousands commas", CLEAN.replace("1234.5", "\"1,234.50\"")),
        form("thousands spaces", SEMICOLONS.replace('.', ',').replace("1234,5", "1\u00A0234,5")),
        form("byte-order mark", "\uFEFF" + CLEAN),
        arguments(
            "UTF-16LE",
            ("\uFEFF" + CLEAN.replace(',', '\t').replace("\n", "\r\n")).getBytes(UTF_16LE)),
        arguments("UTF-16BE", ("\uFEFF" + CLEAN).getBytes(UTF_16BE)),
        form("title", "Orders, by day\n\n" + CLEAN),
        form("title in quotes, without a gap", "\"Big\" orders\n" + CLEAN),
        form("title as Excel pads it", "Orders 2024;;;;;;\n;;;;;;\n" + SEMICOLONS),
        form("details above", "Exported,2024-04-01\nBy,ops\n\n" + CLEAN),
        form("sep line", "sep=;\r\n" + SEMICOLONS),
        form("empty rows", "\n" + CLEAN.replace("\n2", "\n\n  \n,,,,,,\n2") + "\n,,,,,,\n"),
        form("old Mac lines", CLEAN.replace('\n', '\r')),
        form("no last line break", CLEAN.strip()),
        form("all in quotes", CLEAN.replaceAll(".+", "\"$0\"").replace(",", "\",\"")),
        form("blank after separator", CLEAN.replace(",", ", ").replace("Jo €", "\"Jo €\"")),
        form("separator at the end", CLEAN.replace("\n", ",\n")),
        form("separator at the end of data", CLEAN.replace("e\n", "e,\n")),
        form("day first", CLEAN.replaceAll(ISO_DATE, "$3/$2/$1")),
        form(
            "month first",
            CLEAN
                .replaceAll(ISO_DATE, "$2/$3/$1")
                .replace("13:04:05", "1:04:05 PM")
                .replace("00:00:59", "12:00:59 AM")),
        form("dots", CLEAN.replaceAll(ISO_DATE, "$3.$2.$1")),
        form("year first with slashes", CLEAN.replaceAll(ISO_DATE, "$1/$2/$3")),
        form(
            "month names",
            CLEAN
                .replace("2024-01-02", "2 Jan 2024")
                .replace("2024-03-25,", "\"March 25, 2024\",")
                .replace("2023-12-31", "31-DEC-2023")));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource
  void readLikeTheCleanOne(String name, byte[] content) throws Exception {
    db.save("form.csv", content);
    db.run(create(""));
    assertClean();
  }

  private static Arguments ask(String text, String cause, String option) {
    return arguments(text.getBytes(UTF_8), cause, option);
  }

  static Stream<Arguments> askForAnOptionThatHelps() {
    return Stream.of(
        arguments(
            CLEAN.getBytes(WINDOWS),
            "line 2: the text is not valid UTF-8",
            "encoding 'windows-1252'"),
        arguments(
            CLEAN.getBytes(UTF_16LE), "UTF-16 without a byte-order mark", "encoding 'UTF-16LE'"),
        ask(
            CLEAN.replaceAll("20(\\d\\d)-(\\d\\d)-(\\d\\d)", "$3/$2/$1"),
            "year has two digits",
            "date_order 'dmy'"),
        ask(CLEAN + "Total,,,1227.25,,,\n", "line 5: the last row, 'Total'", "footer '1'"),
        ask("who,,,what,,,else\n" + CLEAN, "without a name", "skip '1'"));
  }

  @ParameterizedTest(name = "{2}")
  @MethodSource
  void askForAnOptionThatHelps(byte[] content, String cause, String option) throws Exception {
    db.save("form.csv", content);
    db.fails(create(""), "22P04", "form.csv", cause, "OPTIONS (" + option + ")");
    db.run(create(option));
    assertClean();
  }

  private static String create(String options) {
    return "CREATE OR REPLACE EXTERNAL TABLE t USING csv LOCATION 'form.csv'"
        + (options.isEmpty() ? "" : " OPTIONS (" + options + ")");
  }

  private static void assertClean() throws SQLException {
    assertThat(db.columns("t"))
        .isEqualTo(
            "id BIGINT, name VARCHAR, zip VARCHAR, amount DOUBLE, day DATE, at TIMESTAMP, ok BOOLEAN");
    db.gives(
        "SELECT id, name, zip, amount, \"day\", CAST(CAST(\"at\" AS TIMESTAMP) AS VARCHAR), ok FROM t",
        "1|Zoë Müller|01234|1234.5|2024-01-02|2024-01-02 13:04:05|true",
        "2|Jo €|90210|-7.25|2024-03-25|2024-03-25 00:00:59|false",
        "3|∅|00501|∅|2023-12-31|2023-12-31 23:59:00|true");
  }

  /** A ~ stands for a line break. */
  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '»',
      quoteCharacter = '`',
      textBlock =
          """
          k,d~a,01/02/2024      » either the day or the month    » date_order 'dmy'  » a|2024-02-01
          k,d~a,01/02/2024      » 'mdy'                          » date_order 'mdy'  » a|2024-01-02
          k;n~a;1.234           » either decimals or thousands   » decimal ','       » a|1234
          k;n~a;1,234           » either decimals or thousands   » decimal ','       » a|1.234
          k,n~a,"1,234"         » either decimals or thousands   » decimal '.'       » a|1234
          v;n~1.5;2,5           » column v has decimal points    » decimal ','       » 1.5|2.5
          1,Ann                 » looks like data                » header 'false'    » 1|Ann
          k,2024~a,5            » looks like data                » header 'true'     » a|5
          a;b,c~x;y,z           » two characters                 » delimiter ';'     » x|y,z
          name~Li, Jo~Wu, Al    » shorter than those below       » delimiter '\\t'   » Li, Jo~Wu, Al
          """)
  void whatIsAmbiguousIsNotGuessed(String text, String cause, String option, String rows)
      throws Exception {
    db.save("form.csv", text.replace('~', '\n'));
    db.fails(
        create(""), "22P04", "form.csv, line ", cause, option.substring(0, option.indexOf(' ')));
    db.run(create(option));
    db.gives("SELECT * FROM t", rows.split("~"));
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '»',
      quoteCharacter = '`',
      textBlock =
          """
          7~007                                     » VARCHAR » 7~007
          +4930123~+155501                          » VARCHAR » +4930123~+155501
          555 123 456                               » VARCHAR » 555 123 456
          192.168.100.200                           » VARCHAR » 192.168.100.200
          1.2.10                                    » VARCHAR » 1.2.10
          2024-02-30                                » VARCHAR » 2024-02-30
          Nan~inf                                   » VARCHAR » Nan~inf
          ""~" "~a                                  » VARCHAR » `~ ~a`
          9223372036854775807~-1                    » BIGINT  » 9223372036854775807~-1
          9223372036854775808~1                     » DECIMAL » 9223372036854775808~1
          9007199254740993~0.5                      » DECIMAL » 9007199254740993.0~0.5
          0.30000000000000004~1e3~NaN~−2~1.234      » DOUBLE  » 0.30000000000000004~1000.0~NaN~-2.0~1.234
          01.02.2024                                » DATE    » 2024-02-01
          2024-01-02T15:04:05+02:00~2024-03-25 00:00:59.0004Z » TIMESTAMP WITH TIME ZONE » 2024-01-02 13:04:05~2024-03-25 00:00:59
          08:15~23:59:01                            » TIME    » 08:15:00~23:59:01
          """)
  void aTypeIsInferredOnlyIfItLosesNothing(String values, String type, String expected)
      throws Exception {
    db.save("form.csv", "k,v\nx," + values.replace("~", "\nx,"));
    db.run(create(""));
    assertThat(db.columns("t")).isEqualTo("k VARCHAR, v " + type);
    db.gives("SELECT v FROM t", expected.split("~"));
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '»',
      quoteCharacter = '`',
      textBlock =
          """
          3                 » the row has 1 fields
          3,Li, Jo          » the row has 3 fields
          3,Li,             » the row has 3 fields
          3,"open~4,b       » never closed
          3,"a"b            » closing quote
          1.5,a             » column id holds '1.5', which is no BIGINT
          n/a,a             » OPTIONS (null 'n/a')
          id,s              » the header is repeated
          """)
  void aBadRowIsAnErrorWithFileAndLine(String row, String cause) throws Exception {
    String good = "Title\n\nid,s\n1,\"two\nlines\"\n\n2,b\n";
    db.save("form.csv", good);
    db.run(create(""));
    db.gives("SELECT count(*) FROM t", "2");
    Path file = db.save("form.csv", good + row.replace('~', '\n') + "\n5,e\n");
    db.fails("SELECT count(*) FROM t", "22P04", "File " + file + ", line 8: ", cause);
  }

  @Test
  void aLateValueStillDecidesAndIsPointedAt() throws Exception {
    db.save("form.csv", "n,zip\n" + "1,10001\n".repeat(50_000) + "n/a,00501\n");
    db.run(create(""));
    assertThat(db.warnings())
        .singleElement()
        .asString()
        .contains("line 50002: column n holds 'n/a'", "OPTIONS (null 'n/a')");
    db.gives("SELECT min(zip), max(n), count(*) FROM t", "00501|n/a|50001");
    db.run(create("null 'n/a'"));
    db.gives("SELECT sum(n) FROM t", "50000");
  }

  @Test
  void serialDatesStayNumbersWithAWarning() throws Exception {
    db.save("form.csv", "order_date,price\n45293,45293\n45376.5,45000\n");
    db.run(create(""));
    assertThat(db.warnings()).singleElement().asString().contains("order_date", "serial dates");
    db.gives("SELECT max(order_date) FROM t", "45376.5");
  }

  @Test
  void declaredColumnsGoByNameAndAreNeverRounded() throws Exception {
    String declare = "CREATE OR REPLACE TABLE t (%s) USING csv LOCATION 'form.csv'";
    db.save("form.csv", SEMICOLONS.replace('.', ','));
    db.run(declare.formatted("AMOUNT DECIMAL(6, 2), zip INT"));
    db.gives("SELECT * FROM t", "1234.50|1234", "-7.25|90210", "∅|501");
    assertThat(db.warnings())
        .singleElement()
        .asString()
        .contains("'01234' loses its leading zeros");
    db.run(declare.formatted("amount DECIMAL(6, 1)"));
    db.fails("SELECT * FROM t", "22P04", "line 3", "'-7,25', which is no DECIMAL(6, 1)");
    db.fails(declare.formatted("id INT, nmae VARCHAR"), "22P04", "no column nmae");

    db.save("form.csv", "1,a\n2,b\n");
    db.run(declare.formatted("n INT, s VARCHAR"));
    db.gives("SELECT * FROM t", "1|a", "2|b");
    db.save("form.csv", "x,y\na,b\n");
    db.fails(declare.formatted("k VARCHAR, s VARCHAR"), "22P04", "header 'true'", "header 'false'");
    db.run(declare.formatted("k VARCHAR, s VARCHAR") + " OPTIONS (header 'true')");
    db.gives("SELECT * FROM t", "a|b");
  }

  @Test
  void aFolderIsListedAnewAndItsFilesMayDiffer() throws Exception {
    db.save("days/day=2024-01-01/shop=007/a.csv", "n,s\n1,a\n");
    db.save(
        "days/day=2024-01-02/shop=__HIVE_DEFAULT_PARTITION__/b.CSV",
        "\uFEFFS;N\nb;2\n".getBytes(UTF_16LE));
    db.save("days/_SUCCESS", "");
    db.run("CREATE EXTERNAL TABLE days USING csv LOCATION 'days'");
    assertThat(db.columns("days")).isEqualTo("n BIGINT, s VARCHAR, day DATE, shop VARCHAR");
    try (OutputStream packed =
        new GZIPOutputStream(
            Files.newOutputStream(db.files.resolve("days/day=2024-01-01/shop=007/c.csv.gz")))) {
      packed.write("n,s\n3,c\n".getBytes(UTF_8));
    }
    db.gives(
        "SELECT * FROM days ORDER BY n",
        "1|a|2024-01-01|007",
        "2|b|2024-01-02|∅",
        "3|c|2024-01-01|007");

    db.save("days/day=2024-01-03/shop=1/d.csv", "m,s\n4,d\n");
    db.gives("SELECT sum(n) FROM days WHERE \"day\" < DATE '2024-01-03'", "6");
    db.fails("SELECT sum(n) FROM days", "22P04", "d.csv, line 1", "no column n");
    db.save("days/e.csv", "n,s\n5,e\n");
    db.fails("SELECT sum(n) FROM days", "22P04", "e.csv", "partitioned by [day, shop]");
  }

  @Test
  void showCreateTableKeepsWhatWasFound() throws Exception {
    db.save("form.csv", SEMICOLONS.replace('.', ',').replaceAll(ISO_DATE, "$2/$3/$1"));
    db.run(create(""));
    String shown = db.rows("SHOW CREATE TABLE t").get(0);
    assertThat(shown).contains("decimal", "mdy");
    db.run("DROP TABLE t", shown.substring(shown.indexOf("CREATE")));
    assertClean();
  }

  @Test
  void whatIsNoTableSaysSo() throws Exception {
    db.fails(
        "CREATE TABLE none USING csv LOCATION 'absent.csv'",
        "42704",
        "no file or folder",
        "absent.csv");
    db.save("form.csv", "");
    db.fails(create(""), "22P04", "is empty");
    db.save("form.csv", "PK\3\4rest");
    db.fails(create(""), "22P04", "workbook");
    db.save("form.csv", CLEAN);
    db.fails("CREATE TABLE none LOCATION 'form.csv'", "22P04", "USING csv");
  }

  @ParameterizedTest(name = "{0} beside {1}")
  @CsvSource(
      delimiter = '»',
      textBlock =
          """
          k;n~a;12,5       » k,n~b,1.250      » another file has the other decimal mark » decimal ','      » 1250.0
          k;n~a;12.5       » k;n~b;1.250      » either decimals or thousands            » decimal '.'      » 1.25
          k,n~a,12.5       » k,n~b,"1,250"    » either decimals or thousands            » decimal '.'      » 1250.0
          k,n~a,31/01/2024 » k,n~b,01/02/2024 » either the day or the month             » date_order 'dmy' » 2024-02-01
          k,n~a,01/31/2024 » k,n~b,01.02.2024 » another file has day and month          » date_order 'mdy' » 2024-01-02
          """)
  void aFileDoesNotTakeItsSpellingFromAnother(
      String first, String second, String cause, String option, String value) throws Exception {
    db.save("pair/1.csv", first.replace('~', '\n'));
    db.save("pair/2.csv", second.replace('~', '\n'));
    db.fails(create("").replace("form.csv", "pair"), "22P04", "2.csv, line 2", cause);
    db.run(create(option).replace("form.csv", "pair"));
    db.gives("SELECT n FROM t WHERE k = 'b'", value);
  }

  @ParameterizedTest
  @ValueSource(strings = {"k,n\na,1\n,\nb,2\n", "k\na\n\nb\n", "k\na\n \nb", "k\na\n\n"})
  void aRowThatCouldBeAllNullIsNotLeftOutInSilence(String text) throws Exception {
    db.save("form.csv", text);
    db.run(create(""));
    assertThat(db.warnings()).singleElement().asString().contains("line 3: this row is empty");
  }

  @ParameterizedTest
  @ValueSource(strings = {"k,n\na,1\n\nb,2\n\n", "k\na\n", "\nk\r\na\r\n", "k\ra\r"})
  void aLineThatCannotBeARowIsNoCauseForAWarning(String text) throws Exception {
    db.save("form.csv", text);
    db.run(create(""));
    assertThat(db.warnings()).isEmpty();
  }

  @Test
  void aShortRowAmongOthersIsNotTakenForAFooter() throws Exception {
    db.save("form.csv", "k,n\na,1\nb\nc,3\nd,4\n");
    db.fails(create(""), "22P04", "line 3", "a missing value needs its separator");
  }

  @Test
  void aCarriageReturnInQuotesSwallowsNoRow() throws Exception {
    db.save("form.csv", "k,s\n1,\"x\ry\"\n2,q\n3,\"z\r\"\n");
    db.run(create(""));
    db.gives("SELECT k, s FROM t", "1|x\ry", "2|q", "3|z\r");
  }
}
