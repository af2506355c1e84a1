package io.rollcall.internal.sql.schema;

import static java.util.stream.Collectors.joining;

import io.rollcall.internal.catalog.Alert;
import io.rollcall.internal.catalog.KeptQuery;
import io.rollcall.internal.catalog.SchemaName;
import io.rollcall.internal.catalog.Storage;
import io.rollcall.internal.catalog.TableDescriptor;
import io.rollcall.internal.catalog.TableName;
import io.rollcall.internal.catalog.Timeline;
import io.rollcall.internal.catalog.ViewDefinition;
import io.rollcall.internal.catalog.time.Periods;
import io.rollcall.internal.protocol.Column;
import io.rollcall.internal.sql.parse.Parser;
import io.rollcall.internal.sql.parse.TableReferences;
import io.rollcall.internal.sql.text.Positions;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.apache.calcite.sql.SqlIdentifier;
import org.jspecify.annotations.Nullable;

/** What SHOW CREATE prints, for a session with the given path. */
public final class CreateText {
  private static final String MASK = "****";
  private static final String SECRET_WORD =
      "pass(?:w|phrase|\\b)|pwd|secret|token|cred(?:ential|s)|jaas|auth(?:\\b|oriz)|(?:api|access|account|private)[._-]?key";
  private static final Pattern SECRET_NAME = Pattern.compile("(?i)" + SECRET_WORD);

  /** The password of a URL, or a pair such as {@code password=..}. */
  private static final Pattern SECRET_WITHIN =
      Pattern.compile(
          "(?i)(://[^\\s:/@]*+:)\\S{1,512}(?=@)|((?:" + SECRET_WORD + ")\\w{0,64}+=)[^&;]++");

  private CreateText() {}

  static String of(TableDescriptor table, SchemaName path) {
    String kind = table.storage().location() == null ? "TABLE " : "EXTERNAL TABLE ";
    Timeline timeline = table.storage().timeline();
    Timeline.Schedule schedule = timeline == null ? null : timeline.schedule();
    return "CREATE "
        + kind
        + name(table.name(), path)
        + (schedule == null
            ? " " + definition(table)
            : clauses(table) + " AS " + query(schedule.query(), path));
  }

  public static String of(Alert alert, SchemaName path) {
    Alert.Capture capture = alert.capture();
    return "CREATE ALERT "
        + quoted(alert.name())
        + period(" EVERY ", alert.every())
        + period(" FOR ", alert.hold().isZero() ? null : alert.hold())
        + " WHEN ("
        + query(alert.condition(), path)
        + ")"
        + (capture == null
            ? ""
            : " CAPTURE ("
                + query(capture.query(), path)
                + ") INTO "
                + name(capture.into(), path)
                + period(" KEEP ", capture.keep()))
        + (alert.target() == null ? "" : " NOTIFY " + quoted(alert.target()));
  }

  private static String period(String clause, @Nullable Duration period) {
    return period == null ? "" : clause + literal(Periods.text(period));
  }

  /** All that follows the table's name, but for a query. */
  public static String definition(TableDescriptor table) {
    return table.columns().stream().map(CreateText::column).collect(joining(", ", "(", ")"))
        + clauses(table);
  }

  private static String clauses(TableDescriptor table) {
    Storage storage = table.storage();
    StringBuilder text = new StringBuilder();
    text.append(" USING ")
        .append(table.engine().matches("[a-z_]+") ? table.engine() : quoted(table.engine()));
    // A source's options are its engine's own notes, which no statement takes.
    if (table.name().schemaName().isOwn()) {
      text.append(pairs(" OPTIONS", table.options(), key -> quoted(key) + " "));
    }
    text.append(names(" PARTITIONED BY", storage.partitionColumns()));
    Storage.Buckets buckets = storage.buckets();
    if (buckets != null) {
      text.append(names(" CLUSTERED BY", buckets.columns()))
          .append(names(" SORTED BY", buckets.sortColumns()));
      text.append(" INTO ").append(buckets.count()).append(" BUCKETS");
    }
    if (storage.location() != null) {
      text.append(" LOCATION ").append(literal(storage.location()));
    }
    Timeline timeline = storage.timeline();
    if (timeline != null) {
      Timeline.Schedule schedule = timeline.schedule();
      text.append(period(" APPEND EVERY ", schedule == null ? null : schedule.every()))
          .append(period(" KEEP ", timeline.keep()));
    }
    return text
        + comment(table.remark())
        + pairs(" TBLPROPERTIES", storage.properties(), key -> literal(key) + " = ");
  }

  private static String pairs(String clause, Map<String, String> pairs, UnaryOperator<String> key) {
    return pairs.isEmpty()
        ? ""
        : new TreeMap<>(pairs)
            .entrySet().stream()
                .map(
                    pair ->
                        key.apply(pair.getKey()) + literal(shown(pair.getKey(), pair.getValue())))
                .collect(joining(", ", clause + " (", ")"));
  }

  /** Whoever may read a table may see this text. */
  private static String shown(String key, String value) {
    return SECRET_NAME.matcher(key).find()
        ? MASK
        : SECRET_WITHIN.matcher(value).replaceAll("$1$2" + MASK);
  }

  private static String names(String clause, List<String> names) {
    return names.isEmpty()
        ? ""
        : names.stream().map(CreateText::quoted).collect(joining(", ", clause + " (", ")"));
  }

  static String of(ViewDefinition view, SchemaName path) {

    return "CREATE VIEW "
        + name(view.name(), path)
        + names("", view.columnNames())
        + " AS "
        + query(view.sql(), view.path(), path);
  }

  private static String query(KeptQuery query, SchemaName path) {
    return query(query.sql(), query.path(), path);
  }

  /** The text as written, with the parts of names that would mean something else here filled in. */
  private static String query(String sql, SchemaName home, SchemaName path) {
    StringBuilder text = new StringBuilder(sql);
    Comparator<SqlIdentifier> byPlace =
        Comparator.comparingInt(name -> Positions.start(sql, name.getParserPosition()));
    for (SqlIdentifier reference :
        TableReferences.in(Parser.parse(sql)).stream().sorted(byPlace.reversed()).toList()) {
      TableName meant = TableReferences.qualify(reference, home);
      if (!meant.folded().equals(TableReferences.qualify(reference, path).folded())) {
        text.insert(
            Positions.start(sql, reference.getParserPosition()),
            catalogPart(meant, path) + (reference.isSimple() ? quoted(meant.schema()) + "." : ""));
      }
    }
    return text.toString();
  }

  private static String name(TableName name, SchemaName path) {
    return catalogPart(name, path) + quoted(name.schema()) + "." + quoted(name.table());
  }

  private static String catalogPart(TableName name, SchemaName path) {
    return name.catalog().equals(path.catalog()) ? "" : quoted(name.catalog()) + ".";
  }

  private static String column(Column column) {
    return quoted(column.name()) + " " + column.type().sqlName() + comment(column.remark());
  }

  private static String comment(String remark) {
    return remark.isEmpty() ? "" : " COMMENT " + literal(remark);
  }

  private static String quoted(String name) {
    return '"' + name.replace("\"", "\"\"") + '"';
  }

  private static String literal(String text) {
    return "'" + text.replace("'", "''") + "'";
  }
}
