package io.rollcall.internal.gateway.schedules;

import io.rollcall.internal.catalog.Engine;
import io.rollcall.internal.catalog.Execution;
import io.rollcall.internal.catalog.ScanRequest;
import io.rollcall.internal.catalog.TableDescriptor;
import io.rollcall.internal.executor.expression.Expressions;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.wire.Expression;
import java.io.Reader;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** The live engine, with a condition on {@code node_id} added to each of its reads. */
record ChosenNodes(Engine live, Set<String> ids) implements Engine {
  @Override
  public String name() {
    return live.name();
  }

  @Override
  public Task task() {
    return live.task();
  }

  @Override
  public long estimateRows(TableDescriptor table) {
    return live.estimateRows(table);
  }

  @Override
  public Reader open(ScanRequest request, Execution execution) {
    if (ids.isEmpty()) {
      return () -> null;
    }
    List<Expression> operands = new ArrayList<>(List.of(Expressions.column(0, DataType.VARCHAR)));
    ids.forEach(id -> operands.add(Expressions.text(id)));
    List<Expression> placement = new ArrayList<>(request.placement());
    placement.add(Expressions.call("in", DataType.BOOLEAN, operands));
    return live.open(
        new ScanRequest(request.table(), request.fragment(), placement, request.aggregated()),
        execution);
  }
}
