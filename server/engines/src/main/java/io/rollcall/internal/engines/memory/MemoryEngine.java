package io.rollcall.internal.engines.memory;

import static java.util.Objects.requireNonNull;

import io.rollcall.internal.catalog.Cluster;
import io.rollcall.internal.catalog.Execution;
import io.rollcall.internal.catalog.Member;
import io.rollcall.internal.catalog.Part;
import io.rollcall.internal.catalog.ScanRequest;
import io.rollcall.internal.catalog.Settings;
import io.rollcall.internal.catalog.StoringEngine;
import io.rollcall.internal.catalog.TableDescriptor;
import io.rollcall.internal.catalog.TableWriter;
import io.rollcall.internal.catalog.store.Store;
import io.rollcall.internal.catalog.store.Transaction;
import io.rollcall.internal.catalog.time.Scheduler;
import io.rollcall.internal.engines.LiveReader;
import io.rollcall.internal.engines.NodeFragment;
import io.rollcall.internal.engines.stored.StoredRead;
import io.rollcall.internal.executor.Operators;
import io.rollcall.internal.executor.expression.Expressions;
import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.MemoryBudget;
import io.rollcall.internal.protocol.MemoryChunks;
import io.rollcall.internal.protocol.RollcallException;
import io.rollcall.internal.protocol.Setting;
import io.rollcall.internal.protocol.wire.ChunkRequest;
import io.rollcall.internal.protocol.wire.Fragment;
import java.io.Reader;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps tables as column chunks on the nodes that offer space, which run whole fragments on them.
 */
public final class MemoryEngine implements StoringEngine, AutoCloseable {
  private static final String NAME = "memory";
  private static final Logger LOG = LoggerFactory.getLogger(MemoryEngine.class);
  private static final long SMALL_CHUNK_BYTES = 512 << 10;
  private static final Duration SWEEP = Duration.ofSeconds(15);
  private static final Settings IMPATIENT =
      Settings.DEFAULTS.with(Setting.NODE_TIMEOUT_MS.key(), "2000");

  private final Cluster cluster;
  private final Holders holders;
  private final String owner;
  private final Scheduler.Task sweeper;

  public MemoryEngine(Cluster cluster, Store store, Scheduler scheduler) {
    this.cluster = cluster;
    holders = new Holders(cluster);
    owner = store.change(Transaction::identity);
    StrayChunks strays = new StrayChunks(cluster, store, owner);
    sweeper =
        scheduler.every(
            SWEEP,
            SWEEP,
            () ->
                holders.up().values().stream()
                    .filter(
                        node -> node.estimatedRows().getOrDefault(MemoryChunks.TABLE.id(), 0L) > 0)
                    .forEach(node -> leaveToNextSweep(() -> strays.sweep(node, housekeeping()))));
  }

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public Task task() {
    return Task.NODE;
  }

  @Override
  public long estimateRows(TableDescriptor table) {
    return table.storage().rows();
  }

  @Override
  public Reader open(ScanRequest request, Execution execution) {
    return StoredRead.open(request, execution, this::read);
  }

  private Reader read(ScanRequest request, Execution execution) {
    TableDescriptor table = request.table();
    List<Part> parts = table.storage().parts();
    Map<String, Member> nodes = holders.of(table, parts);
    Map<String, List<Part>> byHolder =
        parts.stream()
            .collect(Collectors.groupingBy(Part::holder, TreeMap::new, Collectors.toList()));
    List<NodeFragment> fragments = new ArrayList<>();
    byHolder.forEach(
        (id, chunks) -> {
          Member node = requireNonNull(nodes.get(id));
          for (List<Part> share : Shares.of(chunks, request.fragment(), node.workers())) {
            fragments.add(NodeFragment.of(reading(share, request.fragment()), node, 0));
          }
        });
    List<Cluster.Assignment> assignments =
        fragments.stream().map(NodeFragment::assignment).toList();
    return new LiveReader(
        cluster.scatterToAll(table.name(), assignments, execution), fragments, execution);
  }

  private static Fragment reading(List<Part> chunks, Fragment planned) {
    Fragment.Builder fragment = planned.toBuilder();
    fragment
        .getScanBuilder()
        .setTableId(MemoryChunks.TABLE.id())
        .setChunks(ChunkRequest.newBuilder().addAllRead(chunks.stream().map(Part::name).toList()));
    return fragment.build();
  }

  @Override
  public TableDescriptor define(TableDescriptor asked, boolean withRows, Execution execution) {
    if (!asked.options().isEmpty()) {
      throw ErrorCode.UNSUPPORTED.error(
          "The engine memory has no option '%s'.", Collections.min(asked.options().keySet()));
    }
    if (asked.storage().location() != null) {
      throw ErrorCode.UNSUPPORTED.error("The engine memory has no LOCATION.");
    }
    if (!asked.storage().partitionColumns().isEmpty()) {
      throw ErrorCode.UNSUPPORTED.error(
          "The engine memory has no PARTITIONED BY; use CLUSTERED BY.");
    }
    return asked;
  }

  @Override
  public boolean isSmall(Part chunk) {
    return chunk.rows() < Batch.MAX_ROWS && chunk.bytes() < SMALL_CHUNK_BYTES;
  }

  @Override
  public TableWriter begin(TableDescriptor table, String writeId, Execution execution) {
    checkNothingIsLost(table, execution);
    return new ChunkWriter(cluster, owner, table, writeId, execution);
  }

  /** Rows added to such a table could never be read. A node loses all its chunks or none. */
  private void checkNothingIsLost(TableDescriptor table, Execution execution) {
    List<Part> parts = table.storage().parts();
    Map<String, Member> nodes = holders.of(table, parts);
    Fragment noRows =
        Fragment.newBuilder().addOperators(Operators.limit(null, Expressions.bigint(0))).build();
    Map<String, Cluster.Assignment> probes = new TreeMap<>();
    for (Part part : parts) {
      probes.computeIfAbsent(
          part.holder(),
          id ->
              new Cluster.Assignment(
                  requireNonNull(nodes.get(id)), reading(List.of(part), noRows), List.of()));
    }
    if (!probes.isEmpty()) {
      Holders.await(cluster.scatterToAll(table.name(), List.copyOf(probes.values()), execution));
    }
  }

  @Override
  public void abandon(TableDescriptor table, String writeId) {
    drop(
        table,
        holders.up().values().stream()
            .map(node -> Holders.assignment(node, ChunkRequest.newBuilder().setDropWrite(writeId)))
            .toList());
  }

  @Override
  public void discard(TableDescriptor table, boolean dropped) {
    List<Cluster.Assignment> requests = new ArrayList<>();
    holders
        .up()
        .forEach(
            (id, node) -> {
              List<String> names =
                  table.storage().parts().stream()
                      .filter(part -> part.holder().equals(id))
                      .map(Part::name)
                      .toList();
              if (!names.isEmpty()) {
                requests.add(Holders.assignment(node, ChunkRequest.newBuilder().addAllDrop(names)));
              }
            });
    drop(table, requests);
  }

  @Override
  public void close() {
    sweeper.cancel();
  }

  private void drop(TableDescriptor table, List<Cluster.Assignment> requests) {
    leaveToNextSweep(
        () -> Holders.await(cluster.scatterToAll(table.name(), requests, housekeeping())));
  }

  private static Execution housekeeping() {
    return new Execution("housekeeping", IMPATIENT, new MemoryBudget(0, ""));
  }

  private static void leaveToNextSweep(Runnable work) {
    try {
      work.run();
    } catch (RollcallException e) {
      LOG.debug("Chunks will be freed later", e);
    }
  }
}
