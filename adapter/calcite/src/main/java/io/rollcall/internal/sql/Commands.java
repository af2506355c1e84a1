package io.rollcall.internal.sql;

import io.rollcall.internal.catalog.Catalog;
import io.rollcall.internal.catalog.TableDescriptor;
import io.rollcall.internal.catalog.TableName;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.Names;
import io.rollcall.internal.protocol.Setting;
import io.rollcall.internal.sql.parse.Command;
import io.rollcall.internal.sql.parse.Positions;
import java.util.Arrays;
import java.util.List;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;

/** Runs SET, USE, SHOW and DESCRIBE. */
final class Commands {
  private static final List<ResultColumn> DESCRIBE_COLUMNS =
      texts("column_name", "data_type", "remarks");

  private final Catalog catalog;
  private final Resolver resolver;

  Commands(Catalog catalog, Resolver resolver) {
    this.catalog = catalog;
    this.resolver = resolver;
  }

  /** The columns that the command gives. It is not run. */
  List<ResultColumn> columns(Command command, Session session) {
    boolean changesSession =
        command.verb() == Command.Verb.SET || command.verb() == Command.Verb.USE;
    return changesSession ? List.of() : run(command, session).columns();
  }

  Result run(Command command, Session session) {
    SqlNode first = command.operand(0);
    switch (command.verb()) {
      case SET -> session.set(textOf(first), textOf(command.operand(1)));
      case USE -> session.useSchema(schemaNamed(first));
      case SHOW -> {
        return show(first, session);
      }
      case DESCRIBE -> {
        TableDescriptor table =
            resolver
                .resolve(List.of((SqlIdentifier) first), session.schema())
                .tables()
                .values()
                .iterator()
                .next();
        return Result.ofRows(
            DESCRIBE_COLUMNS,
            table.columns().stream()
                .map(column -> List.of(column.name(), column.type().toString(), column.remark()))
                .toList());
      }
      case EXPLAIN, EXPLAIN_ANALYZE ->
          throw new IllegalArgumentException("EXPLAIN is planned, not run");
    }
    return Result.ofRows(List.of(), List.of());
  }

  private Result show(SqlNode subject, Session session) {
    String word = Names.fold(textOf(subject));
    return switch (word) {
      case "catalogs" ->
          Result.ofRows(texts("catalog_name"), List.of(List.of(TableName.OWN_CATALOG)));
      case "schemas" ->
          Result.ofRows(texts("schema_name"), catalog.schemas().stream().map(List::of).toList());
      case "tables" ->
          Result.ofRows(
              texts("table_schema", "table_name"),
              catalog.tableNames().stream()
                  .map(name -> List.of(name.schema(), name.table()))
                  .toList());
      default -> {
        Setting setting =
            Setting.find(word)
                .orElseThrow(
                    () ->
                        Positions.error(
                            ErrorCode.UNKNOWN_NAME,
                            "SHOW takes CATALOGS, SCHEMAS, TABLES or a setting, not '"
                                + subject
                                + "'",
                            subject.getParserPosition()));
        yield Result.ofRows(
            texts(setting.key()), List.of(List.of(session.settings().get(setting))));
      }
    };
  }

  private String schemaNamed(SqlNode name) {
    String own = TableName.OWN_CATALOG + ".";
    String text = textOf(name);
    return catalog
        .findSchema(Names.fold(text).startsWith(own) ? text.substring(own.length()) : text)
        .orElseThrow(
            () ->
                Positions.error(
                    ErrorCode.UNKNOWN_NAME,
                    "There is no schema '" + text + "'",
                    name.getParserPosition()));
  }

  private static String textOf(SqlNode value) {
    return value instanceof SqlLiteral literal
        ? String.valueOf(literal.toValue())
        : value.toString();
  }

  private static List<ResultColumn> texts(String... labels) {
    return Arrays.stream(labels)
        .map(label -> ResultColumn.computed(label, DataType.VARCHAR))
        .toList();
  }
}
