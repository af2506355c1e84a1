package io.rollcall.internal.sql.service;

import io.rollcall.internal.catalog.Execution;
import io.rollcall.internal.catalog.Rights;
import io.rollcall.internal.catalog.lookup.Catalog;
import io.rollcall.internal.catalog.lookup.CatalogView;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.Names;
import io.rollcall.internal.protocol.Setting;
import io.rollcall.internal.sql.Result;
import io.rollcall.internal.sql.ResultColumn;
import io.rollcall.internal.sql.Session;
import io.rollcall.internal.sql.grammar.Command;
import io.rollcall.internal.sql.schema.Changes;
import io.rollcall.internal.sql.schema.NameLike;
import io.rollcall.internal.sql.schema.Places;
import io.rollcall.internal.sql.schema.Show;
import io.rollcall.internal.sql.text.Positions;
import java.util.List;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;

/** Runs a statement that is not a query, or hands it to whoever does. */
record Commands(Catalog catalog, CatalogView visible, Session session, Execution execution) {
  /** The columns that the command gives. It is not run. */
  static List<ResultColumn> columns(Command command) {
    List<String> labels =
        switch (command.verb()) {
          case DESCRIBE -> List.of("column_name", "data_type", "remarks");
          case SHOW_CREATE -> List.of("create_statement");
          case SHOW ->
              switch (subjectOf(command)) {
                case "catalogs" -> List.of("catalog_name");
                case "schemas" -> List.of("schema_name");
                case "tables" -> List.of("table_schema", "table_name");
                default -> List.of(settingOf(command).key());
              };
          default -> List.of();
        };
    return labels.stream().map(label -> ResultColumn.computed(label, DataType.VARCHAR)).toList();
  }

  Result run(Command command, String sql) {
    Show show = new Show(visible, session.path());
    SqlNode first = command.operand(0);
    List<List<String>> rows = List.of();
    switch (command.verb()) {
      case SET -> session.set(textOf(first), textOf(command.operand(1)));
      case USE -> session.use(new Places(visible).place(partsOf(first), session.path()));
      case REFRESH -> {
        session.rights().require(Rights.Role.WRITER, "refresh a catalog");
        catalog.refresh(new Places(visible).catalog(textOf(first)));
      }
      case KILL ->
          catalog.cluster().kill(SqlLiteral.unchain(first).getValueAs(String.class), execution);
      case FORGET_NODE -> {
        session.rights().require(Rights.Role.ADMIN, "forget a node");
        catalog.cluster().forget(((SqlLiteral) first).getValueAs(String.class));
      }
      case SHOW -> rows = show(command, show);
      case SHOW_CREATE -> rows = show.createStatement((SqlIdentifier) first);
      case DESCRIBE -> rows = show.columns((SqlIdentifier) first);
      case CREATE_SCHEMA -> changes().createSchema(command);
      case DROP_SCHEMA -> changes().dropSchema(command);
      case CREATE_VIEW -> changes().createView(command, sql);
      case DROP_VIEW, DROP_TABLE -> changes().drop(command);
      case RENAME_TABLE, RENAME_VIEW -> changes().rename(command);
      case EXPLAIN, EXPLAIN_ANALYZE ->
          throw new IllegalArgumentException("EXPLAIN is planned, not run");
    }
    return Result.ofRows(columns(command), rows);
  }

  private Changes changes() {
    session.checkMayWrite();
    return new Changes(catalog, visible, session.path(), execution);
  }

  private List<List<String>> show(Command command, Show show) {
    SqlNodeList from = command.operand(1);
    SqlNodeList patterns = command.operand(2);
    List<String> place = from.isEmpty() ? List.of() : partsOf(from.get(0));
    NameLike like =
        new NameLike(patterns.isEmpty() ? null : SqlLiteral.unchain(patterns.get(0)).toValue());
    String subject = subjectOf(command);
    if (subject.equals("tables")) {
      return show.tables(place, like);
    }
    if (subject.equals("schemas")) {
      return show.schemas(place, like);
    }
    if (subject.equals("catalogs") && from.isEmpty()) {
      return show.catalogs(like);
    }
    if (!from.isEmpty() || !patterns.isEmpty()) {
      throw ErrorCode.SYNTAX.error(
          "SHOW %s takes no %s.", textOf(command.operand(0)), from.isEmpty() ? "LIKE" : "FROM");
    }
    return List.of(List.of(session.settings().get(settingOf(command))));
  }

  private static String subjectOf(Command show) {
    return Names.fold(textOf(show.operand(0)));
  }

  private static Setting settingOf(Command show) {
    SqlNode subject = show.operand(0);
    return Setting.find(subjectOf(show))
        .orElseThrow(
            () ->
                Positions.error(
                    ErrorCode.UNKNOWN_NAME,
                    "SHOW takes CATALOGS, SCHEMAS, TABLES, CREATE or a setting, not '"
                        + subject
                        + "'",
                    subject.getParserPosition()));
  }

  private static List<String> partsOf(SqlNode name) {
    return name instanceof SqlIdentifier identifier ? identifier.names : List.of(textOf(name));
  }

  private static String textOf(SqlNode value) {
    return value instanceof SqlLiteral literal
        ? String.valueOf(literal.toValue())
        : value.toString();
  }
}
