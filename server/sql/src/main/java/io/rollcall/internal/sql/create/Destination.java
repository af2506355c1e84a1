package io.rollcall.internal.sql.create;

import io.rollcall.internal.catalog.Execution;
import io.rollcall.internal.catalog.SaveMode;
import io.rollcall.internal.catalog.StoringEngine;
import io.rollcall.internal.catalog.TableDescriptor;
import io.rollcall.internal.catalog.TableWriter;
import io.rollcall.internal.catalog.WritableSource;
import io.rollcall.internal.catalog.lookup.Catalog;
import io.rollcall.internal.catalog.write.Publication;
import io.rollcall.internal.catalog.write.Save;
import io.rollcall.internal.catalog.write.StagedWrite;
import io.rollcall.internal.protocol.BatchSource;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.RollcallException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A table that is about to be written, in our store or in another database.
 *
 * @param inserts whether the statement needs the table to exist, and keeps its definition
 * @param exists whether it did when the statement began
 * @param read the version of it that a replacement reads
 * @param snapshot null unless the rows are one; it gives the publication that notes their gaps
 */
record Destination(
    Catalog catalog,
    TableDescriptor table,
    SaveMode mode,
    boolean inserts,
    boolean exists,
    @Nullable TableDescriptor read,
    @Nullable UnaryOperator<Publication> snapshot) {
  Destination(
      Catalog catalog, TableDescriptor table, SaveMode mode, boolean inserts, boolean exists) {
    this(catalog, table, mode, inserts, exists, null, null);
  }

  Destination asSnapshot(UnaryOperator<Publication> publication) {
    return new Destination(catalog, table, mode, inserts, exists, read, publication);
  }

  /** Given the tables that the statement reads, also through views. */
  Destination reading(List<TableDescriptor> tables) {
    return tables.stream()
        .filter(each -> mode == SaveMode.OVERWRITE && each.id().equals(table.id()))
        .findFirst()
        .map(version -> new Destination(catalog, table, mode, inserts, exists, version, snapshot))
        .orElse(this);
  }

  /** What the table's engine or database makes of a new table. Writes nothing. */
  static TableDescriptor define(
      Catalog catalog, TableDescriptor asked, boolean withRows, Execution execution) {
    Optional<WritableSource> source = catalog.writableSource(asked.name().catalog());
    if (source.isPresent()) {
      if (asked.storage().timeline() != null) {
        throw ErrorCode.UNSUPPORTED.error(
            "A table in another database takes no APPEND EVERY or KEEP.");
      }
      source.get().checkNew(TableRules.checked(asked));
      return asked;
    }
    TableDescriptor checked = asked.columns().isEmpty() ? asked : TableRules.checked(asked);
    TableDescriptor table = engineOf(catalog, asked).define(checked, withRows, execution);
    TableRules.checkKeep(table);
    return TableRules.checked(table);
  }

  private static StoringEngine engineOf(Catalog catalog, TableDescriptor table) {
    if (catalog.engineOf(table) instanceof StoringEngine engine) {
      return engine;
    }
    throw ErrorCode.UNSUPPORTED.error(
        table.engine().equals(CreateTableAsSelect.SOURCE_ENGINE)
            ? "A %s table lives in another database: name it as catalog.schema.table, in a catalog marked writable."
            : "The engine %s stores no tables; use parquet, csv or memory.",
        table.engine());
  }

  /** Starts the rows only once the write has begun, and closes them before it is published. */
  long write(Supplier<BatchSource> rows, Execution execution) {
    Optional<WritableSource> source = catalog.writableSource(table.name().catalog());
    if (source.isPresent()) {
      try (TableWriter writer = source.get().begin(table, !exists, execution)) {
        long count = writer.writeAll(rows.get(), execution.cancellation());
        writer.finish();
        return count;
      } catch (RollcallException e) {
        if (e.code() == ErrorCode.ALREADY_EXISTS && mode == SaveMode.IGNORE) {
          return 0;
        }
        throw e;
      }
    }
    Publication save =
        snapshot == null
            ? new Save(table, mode, inserts, read, execution::missingNodes)
            : snapshot.apply(new Save(table, mode, inserts, read, Set::of));
    try (StagedWrite write =
        new StagedWrite(catalog.janitor(), save, table.storage().parts(), execution)) {
      if (table.storage().readOnly()) {
        rows.get().close();
        write.publish();
        return 0;
      }
      long count = write.write(engineOf(catalog, table), rows);
      return write.publish() ? count : 0;
    }
  }
}
