package io.rollcall.internal.engines.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.rollcall.internal.catalog.Execution;
import io.rollcall.internal.catalog.Storage;
import io.rollcall.internal.catalog.TableDescriptor;
import io.rollcall.internal.catalog.TableName;
import io.rollcall.internal.catalog.TableWriter;
import io.rollcall.internal.catalog.WritableSource;
import io.rollcall.internal.protocol.Column;
import io.rollcall.internal.protocol.ErrorCode;
import java.util.stream.Stream;

/** A source as a place to create tables in, and to append to. */
record SourceTarget(SourceCatalog catalog) implements WritableSource {
  /** PostgreSQL cuts a longer name short without an error. */
  private static final int POSTGRES_NAME_BYTES = 63;

  @Override
  public void checkWritable() {
    if (!catalog.source().config().writable()) {
      throw ErrorCode.NOT_ALLOWED.error(
          "Catalog %s is read-only; writable = true in its configuration lets Rollcall write there.",
          catalog.catalog());
    }
  }

  @Override
  public void checkNew(TableDescriptor table) {
    TableName name = table.name();
    if (!table.engine().equals(JdbcEngine.NAME)) {
      throw ErrorCode.UNSUPPORTED.error(
          "Catalog %s is another database, so it cannot hold a %s table.",
          name.catalog(), table.engine());
    }
    if (!catalog.source().config().rules().admits(name.schema(), name.table())) {
      throw ErrorCode.NOT_ALLOWED.error(
          "The rules of catalog %s exclude the name %s.", name.catalog(), name);
    }
    Storage storage = table.storage();
    refuseIf(!table.options().isEmpty(), "OPTIONS");
    refuseIf(!storage.partitionColumns().isEmpty(), "PARTITIONED BY");
    refuseIf(storage.buckets() != null, "CLUSTERED BY");
    refuseIf(storage.location() != null, "LOCATION");
    refuseIf(!storage.properties().isEmpty(), "TBLPROPERTIES");
    refuseIf(
        !table.remark().isEmpty()
            || table.columns().stream().anyMatch(column -> !column.remark().isEmpty()),
        "COMMENT");
    if (catalog.source().product() == Product.POSTGRESQL) {
      Stream.concat(Stream.of(name.table()), table.columns().stream().map(Column::name))
          .filter(each -> each.getBytes(UTF_8).length > POSTGRES_NAME_BYTES)
          .findFirst()
          .ifPresent(
              each -> {
                throw ErrorCode.LIMIT_EXCEEDED.error(
                    "The name %s is longer than PostgreSQL's %d bytes.", each, POSTGRES_NAME_BYTES);
              });
    }
  }

  @Override
  public TableWriter begin(TableDescriptor table, boolean create, Execution execution) {
    return SourceWriter.begin(catalog, table, create, execution);
  }

  private static void refuseIf(boolean given, String clause) {
    if (given) {
      throw ErrorCode.UNSUPPORTED.error("The engine jdbc has no %s.", clause);
    }
  }
}
