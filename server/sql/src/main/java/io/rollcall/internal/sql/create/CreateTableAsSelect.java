package io.rollcall.internal.sql.create;

import io.rollcall.internal.catalog.SaveMode;
import io.rollcall.internal.catalog.SchemaName;
import io.rollcall.internal.catalog.TableDescriptor;
import io.rollcall.internal.catalog.TableName;
import io.rollcall.internal.sql.parse.TableReferences;
import io.rollcall.internal.sql.parse.Write;
import java.util.Map;
import java.util.Objects;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.util.Litmus;
import org.jspecify.annotations.Nullable;

/**
 * The one logical node behind every form of CREATE TABLE. Equivalent requests give equal nodes.
 *
 * @param descriptor has no id yet, and no columns if they come from the query or from files
 * @param engine empty only for an append, which then takes the table's own
 */
public record CreateTableAsSelect(
    TableDescriptor descriptor, String engine, SaveMode saveMode, @Nullable SqlNode query) {
  static final String SOURCE_ENGINE = "jdbc";

  public static CreateTableAsSelect of(Write statement, SchemaName path) {
    Write.NewTable table = (Write.NewTable) statement.target();
    TableName name = TableReferences.qualify(statement.name(), path);
    String fallback =
        name.folded().schemaName().isOwn() ? TableDescriptor.DEFAULT_ENGINE : SOURCE_ENGINE;
    String engine = table.engine().isEmpty() ? fallback : table.engine();
    return new CreateTableAsSelect(
        new TableDescriptor(
            "",
            name,
            engine,
            table.comment(),
            table.columns(),
            Map.of(),
            0,
            table.options(),
            table.storage()),
        statement.mode() == SaveMode.APPEND ? table.engine() : engine,
        statement.mode(),
        statement.query());
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof CreateTableAsSelect that
        && descriptor.equals(that.descriptor)
        && engine.equals(that.engine)
        && saveMode == that.saveMode
        && SqlNode.equalDeep(query, that.query, Litmus.IGNORE);
  }

  @Override
  public int hashCode() {
    return Objects.hash(descriptor, engine, saveMode);
  }
}
