package io.rollcall.internal.engines;

import io.rollcall.internal.catalog.Cluster;
import io.rollcall.internal.catalog.Definition;
import io.rollcall.internal.catalog.Engine;
import io.rollcall.internal.catalog.Execution;
import io.rollcall.internal.catalog.Member;
import io.rollcall.internal.catalog.NameScope;
import io.rollcall.internal.catalog.ScanRequest;
import io.rollcall.internal.catalog.TableDescriptor;
import io.rollcall.internal.catalog.TableEntry;
import io.rollcall.internal.catalog.TableName;
import io.rollcall.internal.catalog.TableProvider;
import io.rollcall.internal.protocol.Names;
import io.rollcall.internal.protocol.TableSpec;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/** Defines and reads the tables that nodes offer, each as the union over those nodes. */
public final class LiveEngine implements Engine, TableProvider {
  static final String NAME = "live";

  private static final long UNKNOWN_SIZE = 1000;

  private final Cluster cluster;
  private final Map<String, TableSpec> builtIn = new LinkedHashMap<>();

  /** The built-in tables exist even while no node offers them. */
  public LiveEngine(Cluster cluster, List<TableSpec> builtIn) {
    this.cluster = cluster;
    builtIn.forEach(spec -> this.builtIn.put(spec.id(), spec));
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
  public CompletableFuture<List<String>> schemas() {
    return CompletableFuture.completedFuture(
        specs().stream().map(TableSpec::schema).distinct().toList());
  }

  @Override
  public CompletableFuture<List<TableEntry>> names(NameScope scope) {
    return CompletableFuture.completedFuture(specs().stream().map(LocalEngine::entryOf).toList());
  }

  private List<TableSpec> specs() {
    Map<String, TableSpec> specs = new LinkedHashMap<>(builtIn);
    cluster.roster().forEach(node -> node.tables().forEach(specs::putIfAbsent));
    return List.copyOf(specs.values());
  }

  @Override
  public CompletableFuture<List<Definition>> describe(Set<TableName> names) {
    List<Member> roster = cluster.roster();
    List<Definition> tables = new ArrayList<>();
    for (TableName name : names) {
      if (name.catalog().equals(TableName.OWN_CATALOG)) {
        String id = Names.liveTableId(name.schema(), name.table());
        TableUnion union = new TableUnion();
        if (builtIn.containsKey(id)) {
          union.add("the server", builtIn.get(id));
        }
        for (Member node : roster) {
          TableSpec offered = node.tables().get(id);
          if (offered != null) {
            union.add("node '" + node.id() + "'", offered);
          }
        }
        union.descriptor().ifPresent(tables::add);
      }
    }
    return CompletableFuture.completedFuture(tables);
  }

  @Override
  public long estimateRows(TableDescriptor table) {
    return offering(table).stream()
        .mapToLong(node -> node.estimatedRows().getOrDefault(table.id(), UNKNOWN_SIZE))
        .sum();
  }

  @Override
  public Map<String, String> labelsByNode(String label) {
    Map<String, String> values = new HashMap<>();
    cluster.roster().stream()
        .filter(node -> node.labels().containsKey(label))
        .forEach(node -> values.put(node.id(), node.labels().get(label)));
    return values;
  }

  @Override
  public Reader open(ScanRequest request, Execution execution) {
    List<Member> nodes = NodeChoice.choose(request, offering(request.table()), execution);
    List<NodeFragment> fragments =
        nodes.stream().map(node -> NodeFragment.tailor(request, node, execution.rights())).toList();
    Cluster.Deliveries deliveries =
        cluster.scatter(
            request.table().name(),
            fragments.stream().map(NodeFragment::assignment).toList(),
            request.aggregated(),
            execution);
    return new LiveReader(deliveries, fragments, execution);
  }

  private List<Member> offering(TableDescriptor table) {
    return cluster.roster().stream().filter(node -> node.tables().containsKey(table.id())).toList();
  }
}
