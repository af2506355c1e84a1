package io.rollcall.internal.sql.parse;

import io.rollcall.internal.catalog.KeptQuery;
import io.rollcall.internal.catalog.SchemaName;
import io.rollcall.internal.catalog.Settings;
import io.rollcall.internal.catalog.Storage;
import io.rollcall.internal.catalog.TableDescriptor;
import io.rollcall.internal.catalog.Timeline;
import io.rollcall.internal.catalog.time.Periods;
import io.rollcall.internal.protocol.Column;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.Names;
import io.rollcall.internal.sql.grammar.ParseException;
import io.rollcall.internal.sql.text.Positions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** The clauses of CREATE TABLE, in any order. Hive's come to mean what USING and OPTIONS do. */
final class TableClauses {
  private static final List<String> CLAUSES =
      List.of(
          "USING",
          "OPTIONS",
          "PARTITIONED BY",
          "CLUSTERED BY",
          "ROW FORMAT",
          "STORED AS",
          "LOCATION",
          "COMMENT",
          "TBLPROPERTIES",
          "APPEND EVERY",
          "KEEP");
  private static final int MAX_BUCKETS = 1024;
  private static final String CSV = "csv";

  private final Tokens tokens;
  private final Set<String> seen = new HashSet<>();
  private final List<Column> columns = new ArrayList<>();
  private final List<Column> typedPartitionColumns = new ArrayList<>();
  private final List<String> partitionColumns = new ArrayList<>();
  private final Map<String, String> options = new HashMap<>();
  private final Map<String, String> properties = new HashMap<>();
  private Storage.@Nullable Buckets buckets;
  private String engine = "";
  private String comment = "";
  private @Nullable Duration every;
  private @Nullable Duration keep;
  private String queryText = "";

  TableClauses(Tokens tokens) {
    this.tokens = tokens;
  }

  /** Reads up to the end or past AS, and returns whether it was AS. */
  boolean parse() throws ParseException {
    if (tokens.sees("(")) {
      columns.addAll(ColumnSyntax.list(tokens));
    }
    while (!tokens.atEnd()) {
      if (tokens.take("AS")) {
        return true;
      }
      SqlParserPos position = tokens.position();
      String clause =
          CLAUSES.stream()
              .filter(each -> tokens.take(each.split(" ", -1)))
              .findFirst()
              .orElseThrow(
                  () ->
                      tokens.expected(
                          tokens.sees("SORTED")
                              ? "CLUSTERED BY before SORTED BY"
                              : "AS or a clause such as USING"));
      if (!seen.add(clause)) {
        throw Positions.error(ErrorCode.SYNTAX, clause + " is given a second time", position);
      }
      clause(clause);
    }
    return false;
  }

  /** What follows AS. */
  SqlNode query() throws ParseException {
    if (every == null) {
      return tokens.query();
    }
    Tokens.WrittenQuery query = tokens.writtenQuery("A scheduled table");
    queryText = query.text();
    return query.tree();
  }

  Write.NewTable table(boolean external, boolean withQuery) {
    String location = options.remove("path");
    refuseIf(
        seen.contains("USING") && seen.contains("STORED AS"),
        "USING and STORED AS both name the engine; give one of them.");
    if (seen.contains("ROW FORMAT")) {
      refuseIf(
          !engine.isEmpty() && !engine.equals(CSV),
          "ROW FORMAT is for text files, not for " + engine + ".");
      engine = CSV;
    }
    refuseIf(external && location == null, "An EXTERNAL table needs a LOCATION.");
    refuseIf(location != null && location.isBlank(), "A LOCATION cannot be empty.");
    refuseIf(
        withQuery && !columns.isEmpty(),
        "A table takes its columns from a list or from AS, not both; name and cast them in the query.");
    refuseIf(
        columns.isEmpty() && !typedPartitionColumns.isEmpty(),
        "PARTITIONED BY takes types only after a list of columns; leave them out.");
    refuseIf(
        !withQuery && columns.isEmpty() && location == null,
        "CREATE TABLE needs a list of columns, a query after AS, or a LOCATION to read.");
    columns.addAll(typedPartitionColumns);
    return new Write.NewTable(
        engine,
        comment,
        columns,
        options,
        Storage.of(partitionColumns, buckets, location, properties)
            .withTimeline(timeline(withQuery)));
  }

  /** The planner fills in who runs the query, and where. */
  private @Nullable Timeline timeline(boolean withQuery) {
    if (every == null) {
      return keep == null ? null : new Timeline(null, keep, 0, List.of());
    }
    refuseIf(!withQuery, "APPEND EVERY needs a query after AS.");
    refuseIf(
        keep != null && keep.compareTo(every) < 0,
        "KEEP must be at least as long as APPEND EVERY.");
    KeptQuery query = new KeptQuery(queryText, SchemaName.DEFAULT, null, Settings.DEFAULTS);
    return new Timeline(new Timeline.Schedule(every, query), keep, 0, List.of());
  }

  private String intervalText() throws ParseException {
    tokens.take("INTERVAL");
    return tokens.text();
  }

  private void clause(String clause) throws ParseException {
    switch (clause) {
      case "USING" -> engine = Names.fold(tokens.word());
      case "OPTIONS" -> pairs((key, value) -> option(Names.fold(key), value));
      case "PARTITIONED BY" -> partitions();
      case "CLUSTERED BY" -> buckets = buckets();
      case "ROW FORMAT" -> {
        tokens.expect("DELIMITED");
        if (tokens.take("FIELDS")) {
          tokens.expect("TERMINATED", "BY");
          option("delimiter", unescaped(tokens.text()));
        }
      }
      case "STORED AS" -> engine = storedAs();
      case "LOCATION" -> option("path", tokens.text());
      case "APPEND EVERY" -> every = Periods.parse(clause, intervalText());
      case "KEEP" -> keep = Periods.parse(clause, intervalText());
      case "COMMENT" -> comment = tokens.text();
      default ->
          pairs(
              (key, value) ->
                  refuseIf(
                      properties.put(key, value) != null,
                      "The property '" + key + "' is given twice."));
    }
  }

  private void option(String key, String value) {
    refuseIf(
        options.put(key, value) != null,
        "The " + (key.equals("path") ? "location" : "option '" + key + "'") + " is given twice.");
  }

  private void pairs(BiConsumer<String, String> take) throws ParseException {
    tokens.expect("(");
    do {
      StringBuilder key = new StringBuilder(tokens.seesText() ? tokens.text() : tokens.word());
      while (tokens.take(".")) {
        key.append('.').append(tokens.word());
      }
      tokens.take("=");
      take.accept(key.toString(), tokens.value());
    } while (tokens.take(","));
    tokens.expect(")");
  }

  private void partitions() throws ParseException {
    tokens.expect("(");
    do {
      String name = tokens.name();
      partitionColumns.add(name);
      if (!tokens.sees(",") && !tokens.sees(")")) {
        typedPartitionColumns.add(ColumnSyntax.after(name, tokens));
      }
    } while (tokens.take(","));
    tokens.expect(")");
  }

  private Storage.Buckets buckets() throws ParseException {
    List<String> keys = tokens.names();
    List<String> order = new ArrayList<>();
    if (tokens.take("SORTED", "BY")) {
      tokens.expect("(");
      do {
        order.add(tokens.name());
        if (!tokens.take("ASC") && tokens.sees("DESC")) {
          throw tokens.error(
              ErrorCode.UNSUPPORTED, "Buckets are sorted in ascending order only; leave out DESC");
        }
      } while (tokens.take(","));
      tokens.expect(")");
    }
    tokens.expect("INTO");
    int count = tokens.number();
    tokens.expect("BUCKETS");
    refuseIf(
        count < 1 || count > MAX_BUCKETS,
        "A table has from 1 to " + MAX_BUCKETS + " buckets, not " + count + ".");
    return new Storage.Buckets(keys, order, count, Storage.Buckets.MURMUR3);
  }

  private String storedAs() {
    if (tokens.take("TEXTFILE")) {
      return CSV;
    }
    if (tokens.take("PARQUET")) {
      return TableDescriptor.DEFAULT_ENGINE;
    }
    throw tokens.error(
        ErrorCode.UNSUPPORTED, "STORED AS takes PARQUET or TEXTFILE, unlike the word");
  }

  /** Hive writes a tab as '\t', and other control characters in octal. */
  private static String unescaped(String delimiter) {
    if (delimiter.matches("\\\\[0-7]{3}")) {
      return Character.toString(Integer.parseInt(delimiter.substring(1), 8));
    }
    return delimiter.equals("\\t") ? "\t" : delimiter;
  }

  private static void refuseIf(boolean wrong, String sentence) {
    if (wrong) {
      throw ErrorCode.INVALID_STATEMENT.error("%s", sentence);
    }
  }
}
