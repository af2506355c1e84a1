package io.rollcall.tck.bench;

import io.rollcall.internal.catalog.Engine;
import io.rollcall.internal.catalog.EngineFactory;
import io.rollcall.internal.catalog.Execution;
import io.rollcall.internal.catalog.ScanRequest;
import io.rollcall.internal.catalog.TableDescriptor;
import io.rollcall.internal.executor.Pipeline;
import io.rollcall.internal.protocol.BatchSource;
import io.rollcall.internal.protocol.DataType;
import java.util.Collections;
import java.util.List;
import java.util.stream.LongStream;

/** Gives every table the numbers 1 to 10, so that a statement's time is not that of its rows. */
public final class TenRowsEngine implements EngineFactory, Engine {
  static final String NAME = "ten_rows";

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public Engine create(Context context) {
    return this;
  }

  @Override
  public Task task() {
    return Task.ROOT;
  }

  @Override
  public long estimateRows(TableDescriptor table) {
    return 10;
  }

  @Override
  public Reader open(ScanRequest request, Execution execution) {
    List<DataType> types = Pipeline.scanTypes(request.fragment());
    List<List<Long>> rows =
        LongStream.rangeClosed(1, 10).mapToObj(n -> Collections.nCopies(types.size(), n)).toList();
    return BatchSource.ofRows(types, rows)::next;
  }
}
