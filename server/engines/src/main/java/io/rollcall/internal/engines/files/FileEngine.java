package io.rollcall.internal.engines.files;

import io.rollcall.internal.catalog.EngineFactory;
import io.rollcall.internal.catalog.Execution;
import io.rollcall.internal.catalog.ScanRequest;
import io.rollcall.internal.catalog.Storage;
import io.rollcall.internal.catalog.StoringEngine;
import io.rollcall.internal.catalog.TableDescriptor;
import io.rollcall.internal.catalog.TableWriter;
import io.rollcall.internal.engines.jdbc.DuckDbSelect;
import io.rollcall.internal.engines.stored.Pruning;
import io.rollcall.internal.engines.stored.StoredRead;
import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.BatchSource;
import io.rollcall.internal.protocol.Column;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.wire.Fragment;
import java.io.Reader;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Keeps tables as files of one format. Making one loads nothing of DuckDB. */
final class FileEngine implements StoringEngine, AutoCloseable {
  private static final long UNKNOWN_SIZE = 100_000;

  /** Stands for the files where a fragment is only planned. */
  private static final String FILES = "files";

  private final FileFormat format;
  private final Locations locations;
  private final DuckDb duck;

  FileEngine(FileFormat format, EngineFactory.Context context) {
    this.format = format;
    locations = new Locations(context);
    duck = DuckDb.share(locations);
  }

  @Override
  public String name() {
    return format.name();
  }

  @Override
  public Task task() {
    return Task.SOURCE;
  }

  @Override
  public long estimateRows(TableDescriptor table) {
    return table.storage().readOnly() ? UNKNOWN_SIZE : table.storage().rows();
  }

  @Override
  public boolean takes(TableDescriptor table, Fragment fragment) {
    return DuckDbSelect.of(fragment, FILES).operators() == fragment.getOperatorsCount();
  }

  @Override
  public Optional<String> explain(TableDescriptor table, Fragment fragment) {
    Storage storage = table.storage();
    if (storage.readOnly()) {
      return Optional.of(name() + ": the files at " + storage.location());
    }
    return Optional.of(
        String.format(
            Locale.ROOT,
            "%s, %d of %d files: %s",
            name(),
            Pruning.parts(table, fragment).size(),
            storage.parts().size(),
            DuckDbSelect.of(fragment, FILES).sql()));
  }

  @Override
  public TableDescriptor define(TableDescriptor asked, boolean withRows, Execution execution) {
    TableDescriptor table = asked;
    String location = asked.storage().location();
    if (location != null) {
      boolean inferred = !withRows && DataFile.columnsOf(asked).isEmpty();
      Path place = locations.resolve(location, !withRows);
      table = asked.withStorage(asked.storage().at(place.toString(), false));
      Ownership ownership = new Ownership(place, table.id());
      if (inferred || (!withRows && ownership.holdsOthersFiles())) {
        return declare(table.withStorage(asked.storage().at(place.toString(), true)), execution);
      }
      ownership.check();
    }
    table.storage().partitionColumns().forEach(PartitionFolders::checkColumn);
    return table.withOptions(format.checkOptions(table.options(), false));
  }

  private TableDescriptor declare(TableDescriptor asked, Execution execution) {
    if (asked.storage().buckets() != null) {
      throw ErrorCode.UNSUPPORTED.error(
          "A table over existing files cannot be CLUSTERED BY, since their buckets are unknown.");
    }
    TableDescriptor table = asked.withOptions(format.checkOptions(asked.options(), true));
    ExistingFiles existing = new ExistingFiles(table, format, locations, execution);
    return existing.describe((inner, files) -> format.inspect(inner, files, duck, execution));
  }

  @Override
  public Reader open(ScanRequest request, Execution execution) {
    return StoredRead.open(request, execution, this::read);
  }

  private Reader read(ScanRequest request, Execution execution) {
    TableDescriptor table = request.table();
    FileScan scan = new FileScan(table, request.fragment(), duck, execution);
    boolean existing = table.storage().readOnly();
    List<DataFile> files =
        existing
            ? new ExistingFiles(table, format, locations, execution).matching(request.fragment())
            : new TableFolder(table, locations).find(table.storage().parts());
    if (files.isEmpty()) {
      return () -> null;
    }
    BatchSource rows = existing ? format.readExisting(scan, files) : readWritten(scan, files);
    return new Reader() {
      @Override
      public @Nullable Batch next() {
        return rows.next();
      }

      @Override
      public void close() {
        rows.close();
      }
    };
  }

  private BatchSource readWritten(FileScan scan, List<DataFile> files) {
    TableDescriptor table = scan.table();
    List<Column> columns = DataFile.columnsOf(table);
    List<String> names = columns.stream().map(Column::name).toList();
    return scan.inDuckDb(
        List.of(
            scan.select(
                format.reader(table, columns, files),
                columns.size(),
                files,
                column ->
                    format.restored(
                        table, column, DuckSql.column(names.indexOf(column.name())), files))));
  }

  @Override
  public TableWriter begin(TableDescriptor table, String writeId, Execution execution) {
    return new PartWriter(
        table, format, new TableFolder(table, locations), writeId, duck, execution);
  }

  @Override
  public void abandon(TableDescriptor table, String writeId) {
    new TableFolder(table, locations).abandon(writeId);
  }

  @Override
  public void discard(TableDescriptor table, boolean dropped) {
    new TableFolder(table, locations).discard(dropped);
  }

  @Override
  public void close() {
    duck.release();
  }
}
