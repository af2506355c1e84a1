package io.rollcall.internal.gateway.cli;

import io.rollcall.node.internal.NodeRuntime;
import io.rollcall.node.internal.agent.AgentOptions;
import io.rollcall.node.internal.config.NodeConfig;
import io.rollcall.node.internal.config.NodeOption;
import io.rollcall.node.internal.table.NodeTable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code rollcall node}. */
@Command(
    name = "node",
    description = "Runs a node of its own, until it is stopped.",
    sortOptions = false)
final class NodeCommand implements Callable<Integer> {
  private static final String DEFAULT_SERVICE = "rollcall-node";

  @Mixin private NodeOptions options = new NodeOptions();
  @Mixin private NodeSlowLogs slowLogs = new NodeSlowLogs();
  @Mixin private StoreSpace store = new StoreSpace();

  @Override
  public Integer call() throws InterruptedException {
    Map<String, String> defaults = new HashMap<>(store.defaults());
    // The default that fits an application would be our own main class.
    defaults.put(NodeOption.SERVICE.variable(), DEFAULT_SERVICE);
    NodeConfig config = AgentOptions.parse(options.agentText(System.getenv()), defaults);
    if (!config.inspect().isEmpty()) {
      throw options.mistake("--inspect needs an application; use it with rollcall attach");
    }
    List<NodeTable> logTables = slowLogs.open();
    NodeRuntime node = NodeRuntime.start(config, System.err::println);
    logTables.forEach(node.tables()::put);
    store.offerOn(node);
    Thread.currentThread().join();
    return 0;
  }
}
