package io.rollcall.node.internal.inspect;

import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.RollcallException;
import io.rollcall.node.internal.inspect.calls.CallsFunction;
import io.rollcall.node.internal.inspect.objects.ObjectsFunction;
import io.rollcall.node.internal.inspect.traffic.Connections;
import io.rollcall.node.internal.inspect.traffic.HttpRequests;
import io.rollcall.node.internal.inspect.traffic.LogEvents;
import io.rollcall.node.internal.statement.SlowStatement;
import io.rollcall.node.internal.statement.StatementFeed;
import io.rollcall.node.internal.statement.Totals;
import io.rollcall.node.internal.table.NodeTable;
import io.rollcall.node.internal.table.ObjectTable;
import io.rollcall.node.internal.table.ScanContext;
import io.rollcall.node.internal.table.TableFunction;
import io.rollcall.node.internal.table.TableLayout;
import java.lang.instrument.Instrumentation;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Stands in for the tables of {@code inspect} on a node without it, so that none looks healthy. */
public final class Uninspected {
  private static final String REMEDY =
      " only with the agent's option inspect; run rollcall attach with --inspect and the application's package.";

  private Uninspected() {}

  /** Those of the schema {@code jvm}. */
  public static List<NodeTable> jvmTables() {
    return List.of(
        new TableFunction(
            ObjectsFunction.SPEC,
            (arguments, wanted) -> {
              throw declined("Objects");
            },
            (arguments, context) -> {
              throw declined("Objects");
            }),
        CallsFunction.answeredBy(
            (arguments, wanted) -> {
              throw declined("Calls");
            }),
        blind(Connections.layout(), "Borrowed connections"),
        blind(HttpRequests.layout(), "HTTP requests"),
        blind(LogEvents.layout(), "Log events"));
  }

  /** They warn only in a JVM that has used JDBC, and has no library node to observe it. */
  public static List<NodeTable> statementTables(Instrumentation agent) {
    Consumer<ScanContext> caveat =
        context -> {
          if (usesJdbcUnobserved(agent)) {
            context.warn("The application's JDBC statements are seen" + REMEDY);
          }
        };
    return Stream.of(SlowStatement.LAYOUT, StatementFeed.processlistLayout(), Totals.LAYOUT)
        .map(layout -> empty(layout, caveat))
        .toList();
  }

  static NodeTable empty(TableLayout layout, Consumer<ScanContext> caveat) {
    return ObjectTable.reading(
        layout,
        (columns, context) -> {
          caveat.accept(context);
          return List.of();
        });
  }

  private static NodeTable blind(TableLayout layout, String what) {
    return empty(layout, context -> context.warn(what + " are seen" + REMEDY));
  }

  private static RollcallException declined(String what) {
    return ErrorCode.WRONG_STATE.error("%s are seen%s", what, REMEDY);
  }

  /** By names, since a runtime may lack the module java.sql. */
  private static boolean usesJdbcUnobserved(Instrumentation agent) {
    Class<?>[] loaded = agent.getAllLoadedClasses();
    Class<?> statement = null;
    for (Class<?> type : loaded) {
      if (type.getName().equals("io.rollcall.node.internal.statement.ObservedDataSource")) {
        return false;
      }
      statement = type.getName().equals("java.sql.Statement") ? type : statement;
    }
    for (Class<?> type : loaded) {
      if (statement != null && !type.isInterface() && statement.isAssignableFrom(type)) {
        return true;
      }
    }
    return false;
  }
}
