package io.rollcall.internal.sql.plan;

import static java.util.Objects.requireNonNull;

import io.rollcall.internal.catalog.Engine;
import io.rollcall.internal.catalog.Execution;
import io.rollcall.internal.catalog.NodeOutcome;
import io.rollcall.internal.catalog.ScanRequest;
import io.rollcall.internal.catalog.lookup.Catalog;
import io.rollcall.internal.executor.operator.Spool;
import io.rollcall.internal.protocol.BatchSource;
import io.rollcall.internal.protocol.wire.Expression;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/** The fragments of one run. Each is sent once, and buffered if the plan reads it again. */
final class Reads implements AutoCloseable {
  private final Catalog catalog;
  private final Execution execution;
  private final Map<ScanRequest, Integer> uses = new HashMap<>();
  private final Map<ScanRequest, Spool> spools = new HashMap<>();
  private final Map<ScanRequest, Engine.Reader> readers = new HashMap<>();
  private final IdentityHashMap<Read, ScanRequest> requests = new IdentityHashMap<>();
  private final IdentityHashMap<Read, Read> sent = new IdentityHashMap<>();
  private boolean hasEarlyValues;
  private final Set<WithTable> withTables = new HashSet<>();

  Reads(PlanNode root, UnaryOperator<Expression> binding, Catalog catalog, Execution execution) {
    this.catalog = catalog;
    this.execution = execution;
    collect(root, binding, false);
  }

  private void collect(PlanNode node, UnaryOperator<Expression> binding, boolean aggregated) {
    if (node instanceof Read read) {
      uses.merge(
          requests.computeIfAbsent(read, unused -> read.request(binding, aggregated)),
          1,
          Integer::sum);
    }
    if (node instanceof WithTable table && withTables.add(table)) {
      // Any of its uses may aggregate it.
      collect(table.rows(), binding, true);
    }
    hasEarlyValues |= node instanceof Let;
    boolean aggregates =
        node instanceof Window
            || (node instanceof Apply apply && apply.step().operator().hasAggregate());
    node.inputs().forEach(input -> collect(input, binding, aggregated || aggregates));
  }

  /** The filters are sent along only if no other part of the plan needs all the rows. */
  BatchSource open(
      Read read,
      boolean repeating,
      UnaryOperator<Expression> binding,
      List<Expression> keyFilters) {
    ScanRequest request = requireNonNull(requests.get(read));
    if (repeating || uses.getOrDefault(request, 0) > 1) {
      return spools
          .computeIfAbsent(
              request, unused -> new Spool(send(read, read, binding), execution.budget()))
          .reader();
    }
    Read narrowed = read;
    for (Expression filter : keyFilters) {
      narrowed = narrowed.narrowed(filter);
    }
    sent.put(read, narrowed);
    return send(read, narrowed, binding);
  }

  @SuppressWarnings("ReferenceEquality")
  private BatchSource send(Read planned, Read narrowed, UnaryOperator<Expression> binding) {
    ScanRequest request = requireNonNull(requests.get(planned));
    ScanRequest bound =
        hasEarlyValues || narrowed != planned
            ? narrowed.request(binding, request.aggregated())
            : request;
    Engine.Reader reader = catalog.engineOf(request.table()).open(bound, execution);
    readers.put(request, reader);
    return reader;
  }

  /** The read with the keys that it was sent. */
  Read asSent(Read read) {
    return sent.getOrDefault(read, read);
  }

  List<NodeOutcome> outcomes(Read read) {
    Engine.Reader reader = readers.get(requests.get(read));
    return reader == null ? List.of() : reader.outcomes();
  }

  @Override
  public void close() {
    spools.values().forEach(Spool::close);
    readers.values().forEach(BatchSource::close);
  }
}
