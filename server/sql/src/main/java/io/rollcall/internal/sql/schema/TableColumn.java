package io.rollcall.internal.sql.schema;

import io.rollcall.internal.catalog.Definition;
import io.rollcall.internal.catalog.TableDescriptor;
import io.rollcall.internal.catalog.TableName;
import io.rollcall.internal.catalog.ViewDefinition;
import io.rollcall.internal.catalog.lookup.CatalogView;
import io.rollcall.internal.protocol.Column;
import io.rollcall.internal.protocol.RollcallException;
import io.rollcall.internal.sql.analyze.SnapshotSchema;
import io.rollcall.internal.sql.resolve.Resolver;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** A column of a table or view, as listings show it. Its position counts from 1. */
public record TableColumn(TableName table, int position, Column column, boolean nullable) {
  /**
   * The columns of these tables, whose definitions are read in one batch for each level of views.
   * One that cannot be read is left out with a warning, and one that has just gone without.
   */
  public static List<TableColumn> of(
      List<TableName> tables, CatalogView catalog, Consumer<String> warn) {
    Resolver resolver = new Resolver(catalog);
    resolver.load(tables);
    SnapshotSchema schema = new SnapshotSchema();
    List<TableColumn> columns = new ArrayList<>();
    for (TableName name : tables) {
      Definition definition = resolver.find(name);
      try {
        if (definition != null) {
          columns.addAll(of(definition, resolver, schema));
        }
      } catch (RollcallException e) {
        warn.accept("The columns of " + name + " are left out. " + e.getMessage());
      }
    }
    return columns;
  }

  /** A view's are those that its query gives today. */
  static List<TableColumn> of(Definition definition, Resolver resolver, SnapshotSchema schema) {
    if (definition instanceof Definition.Unreadable unreadable) {
      throw unreadable.failure();
    }
    TableName name = definition.name();
    List<TableColumn> columns = new ArrayList<>();
    if (definition instanceof TableDescriptor table) {
      for (Column column : table.columns()) {
        int position = columns.size() + 1;
        columns.add(new TableColumn(name, position, column, position > table.placementColumns()));
      }
    } else if (definition instanceof ViewDefinition view) {
      resolver.load(List.of(name));
      schema
          .columnsOf(view, resolver.follow(List.of(name)))
          .forEach(
              each ->
                  columns.add(
                      new TableColumn(
                          name,
                          columns.size() + 1,
                          new Column(each.label(), each.type()),
                          each.nullable())));
    }
    return columns;
  }
}
