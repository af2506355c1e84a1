package io.rollcall.internal.engines.stored;

import io.rollcall.internal.catalog.Engine;
import io.rollcall.internal.catalog.Execution;
import io.rollcall.internal.catalog.MissingNodes;
import io.rollcall.internal.catalog.ScanRequest;
import io.rollcall.internal.catalog.TableDescriptor;
import java.util.function.BiFunction;

/** What every read of a stored table does, whatever its engine. */
public final class StoredRead {
  private StoredRead() {}

  /**
   * Warns of the rows that were never written, and reads the parts that can hold the wanted ones.
   *
   * @param engine reads all the parts that a request's table lists
   */
  public static Engine.Reader open(
      ScanRequest request,
      Execution execution,
      BiFunction<ScanRequest, Execution, Engine.Reader> engine) {
    TableDescriptor table = request.table();
    MissingNodes.report(table, execution);
    TableDescriptor wanted = table.withParts(Pruning.parts(table, request.fragment()));
    return engine.apply(
        new ScanRequest(wanted, request.fragment(), request.placement(), request.aggregated()),
        execution);
  }
}
