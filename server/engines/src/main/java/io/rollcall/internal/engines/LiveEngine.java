package io.rollcall.internal.engines;

import io.rollcall.internal.catalog.Cluster;
import io.rollcall.internal.catalog.Definition;
import io.rollcall.internal.catalog.Engine;
import io.rollcall.internal.catalog.Execution;
import io.rollcall.internal.catalog.Member;
import io.rollcall.internal.catalog.NameScope;
import io.rollcall.internal.catalog.Rights;
import io.rollcall.internal.catalog.ScanRequest;
import io.rollcall.internal.catalog.TableDescriptor;
import io.rollcall.internal.catalog.TableEntry;
import io.rollcall.internal.catalog.TableName;
import io.rollcall.internal.catalog.TableProvider;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.Names;
import io.rollcall.internal.protocol.RollcallException;
import io.rollcall.internal.protocol.TableSpec;
import java.io.Reader;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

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
    return CompletableFuture.completedFuture(
        specs().stream().filter(spec -> !spec.isFunction()).map(LocalEngine::entryOf).toList());
  }

  private List<TableSpec> specs() {
    Map<String, TableSpec> specs = new LinkedHashMap<>(builtIn);
    cluster.roster().forEach(node -> node.tables().forEach(specs::putIfAbsent));
    return List.copyOf(specs.values());
  }

  @Override
  public CompletableFuture<List<Definition>> describe(Set<TableName> names) {
    Supplier<List<Definition>> all =
        () ->
            names.stream()
                .filter(name -> name.catalog().equals(TableName.OWN_CATALOG))
                .flatMap(name -> define(name).stream())
                .toList();
    return names.stream().anyMatch(Rights::isInspecting)
        ? CompletableFuture.supplyAsync(all, work -> new Thread(work, "rollcall-describe").start())
        : CompletableFuture.completedFuture(all.get());
  }

  private Optional<Definition> define(TableName name) {
    String id = Names.liveTableId(name.schema(), name.table());
    List<Member> nodes = offering(name, id);
    Map<String, TableSpec> byHolder = new LinkedHashMap<>();
    if (builtIn.containsKey(id)) {
      byHolder.put("the server", builtIn.get(id));
    }
    nodes.forEach(node -> byHolder.put("node '" + node.id() + "'", node.tables().get(id)));
    if (byHolder.isEmpty()) {
      return Optional.empty();
    }
    try {
      TableSpec first = byHolder.values().iterator().next();
      first.checkArguments(name.arguments());
      if (Rights.isInspecting(name) && nodes.isEmpty()) {
        throw ErrorCode.WRONG_STATE.error(
            "No node offers %s; attach the agent with the option inspect.", name);
      }
      TableUnion union = new TableUnion();
      if (CallColumns.areLearned(first)) {
        union = CallColumns.ask(cluster, name, id, nodes);
      } else {
        byHolder.forEach(union::add);
      }
      return union
          .descriptor()
          .map(table -> table.withIdentity(id, table.name().calledWith(name.arguments())));
    } catch (RollcallException e) {
      return Optional.of(new Definition.Unreadable(name, e.code(), e.getMessage()));
    }
  }

  @Override
  public long estimateRows(TableDescriptor table) {
    return offering(table.name(), table.id()).stream()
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
    PausingTables.checkNodesAreNamed(request, execution);
    // In this order, a node that goes meanwhile is in both lists rather than in neither.
    List<Member> roster = candidates(request.table().name());
    new UnseenRows(request, execution)
        .warn(roster, cluster.departures(), builtIn.get(request.table().id()));
    List<NodeChoice.Choice> nodes =
        NodeChoice.choose(request, offering(request.table().id(), roster), execution);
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

  private List<Member> offering(TableName name, String id) {
    return offering(id, candidates(name));
  }

  /** A server is never inspected, so it would only add a warning to every answer. */
  private List<Member> candidates(TableName name) {
    return Rights.isInspecting(name)
        ? cluster.roster().stream()
            .filter(node -> !node.service().equals(Member.SERVER_SERVICE))
            .toList()
        : cluster.roster();
  }

  @Override
  public Optional<String> whereItWent(TableName name) {
    String id = Names.liveTableId(name.schema(), name.table());
    return cluster.departures().stream()
        .filter(departure -> departure.node().tables().containsKey(id))
        .findFirst()
        .map(
            last ->
                "It existed until its last node, %s, %s."
                    .formatted(last.node().id(), UnseenRows.howItWent(last)));
  }

  private static List<Member> offering(String id, List<Member> roster) {
    return roster.stream().filter(node -> node.tables().containsKey(id)).toList();
  }
}
