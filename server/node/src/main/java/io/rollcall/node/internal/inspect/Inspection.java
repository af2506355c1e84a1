package io.rollcall.node.internal.inspect;

import static java.util.Objects.requireNonNull;

import io.rollcall.node.internal.config.Host;
import io.rollcall.node.internal.config.NodeConfig;
import io.rollcall.node.internal.inspect.calls.CallsFunction;
import io.rollcall.node.internal.inspect.objects.ObjectsFunction;
import io.rollcall.node.internal.inspect.rewrite.Hook;
import io.rollcall.node.internal.inspect.rewrite.Rewriter;
import io.rollcall.node.internal.inspect.traffic.Caveats;
import io.rollcall.node.internal.inspect.traffic.Connections;
import io.rollcall.node.internal.inspect.traffic.HttpRequests;
import io.rollcall.node.internal.inspect.traffic.JdbcStatements;
import io.rollcall.node.internal.inspect.traffic.LogEvents;
import io.rollcall.node.internal.statement.StatementFeed;
import io.rollcall.node.internal.table.NodeTable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The probes and tables of an agent that has {@code inspect}. Closing it restores every class. */
public final class Inspection implements AutoCloseable {
  private final Rewriter rewriter;
  private final List<NodeTable> tables = new ArrayList<>();
  private final @Nullable StatementFeed statements;
  private final @Nullable Connections connections;

  /** Returns once the probes are in place. */
  public Inspection(NodeConfig config, Host host, boolean attachedLate)
      throws ReflectiveOperationException {
    rewriter = new Rewriter(requireNonNull(host.instrumentation()));
    Caveats caveats = new Caveats(requireNonNull(host.instrumentation()), attachedLate);
    HttpRequests requests = new HttpRequests(config.logBytes() / 2, caveats);
    LogEvents logs = new LogEvents(config.logBytes() / 2, caveats);
    tables.addAll(
        List.of(
            ObjectsFunction.create(host),
            CallsFunction.create(host, rewriter),
            requests.table(),
            logs.table()));
    List<Hook> hooks = new ArrayList<>(requests.hooks());
    hooks.addAll(logs.hooks());
    if (ModuleLayer.boot().findModule("java.sql").isPresent()) {
      JdbcStatements jdbc = new JdbcStatements(config.slowThreshold(), caveats);
      statements = jdbc.feed();
      connections = new Connections(host, attachedLate);
      hooks.addAll(jdbc.hooks());
      hooks.addAll(connections.hooks());
      tables.addAll(statements.tables());
      tables.add(connections.table());
    } else {
      statements = null;
      connections = null;
      tables.add(Uninspected.empty(Connections.layout(), context -> {}));
    }
    rewriter.add(hooks);
    caveats.beginSeeing();
  }

  public List<NodeTable> tables() {
    return tables;
  }

  /** Null in a runtime without JDBC. */
  public @Nullable StatementFeed statements() {
    return statements;
  }

  /** Called once a second. */
  public void tidy() {
    if (connections != null) {
      connections.settle();
    }
  }

  @Override
  public void close() {
    rewriter.close();
  }
}
