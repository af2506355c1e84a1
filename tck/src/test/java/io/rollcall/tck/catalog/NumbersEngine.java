package io.rollcall.tck.catalog;

import io.rollcall.internal.catalog.Engine;
import io.rollcall.internal.catalog.EngineFactory;
import io.rollcall.internal.catalog.Execution;
import io.rollcall.internal.catalog.ScanRequest;
import io.rollcall.internal.catalog.StoringEngine;
import io.rollcall.internal.catalog.TableDescriptor;
import io.rollcall.internal.catalog.TableWriter;
import io.rollcall.internal.executor.Pipeline;
import io.rollcall.internal.protocol.BatchSource;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.ErrorCode;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;

/** Stands in for stored tables: a file named by the table's id, with one row's number a line. */
public final class NumbersEngine implements EngineFactory {
  static final String NAME = "numbers";

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public Engine create(Context context) {
    return new InFolder(context.dataFolder());
  }

  private record InFolder(Path folder) implements StoringEngine {
    @Override
    public String name() {
      return NAME;
    }

    @Override
    public Task task() {
      return Task.ROOT;
    }

    @Override
    public long estimateRows(TableDescriptor table) {
      return 10;
    }

    /** Every column of a row holds its number. */
    @Override
    public Reader open(ScanRequest request, Execution execution) {
      List<DataType> types = Pipeline.scanTypes(request.fragment());
      try {
        List<List<Long>> rows =
            Files.readAllLines(folder.resolve(request.table().id())).stream()
                .map(line -> Collections.nCopies(types.size(), Long.valueOf(line)))
                .toList();
        return BatchSource.ofRows(types, rows)::next;
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    @Override
    public TableDescriptor define(TableDescriptor asked, boolean withRows, Execution execution) {
      throw ErrorCode.UNSUPPORTED.error("Tests write these tables themselves.");
    }

    @Override
    public TableWriter begin(TableDescriptor table, String writeId, Execution execution) {
      throw ErrorCode.UNSUPPORTED.error("Tests write these tables themselves.");
    }

    @Override
    public void abandon(TableDescriptor table, String writeId) {}

    @Override
    public void discard(TableDescriptor table, boolean dropped) {
      try {
        Files.delete(folder.resolve(table.id()));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }
}
