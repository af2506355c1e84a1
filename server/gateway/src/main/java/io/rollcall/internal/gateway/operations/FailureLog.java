package io.rollcall.internal.gateway.operations;

import io.rollcall.internal.catalog.Execution;
import io.rollcall.internal.gateway.cluster.RunningStatement;
import io.rollcall.internal.gateway.cluster.StatementObserver;
import java.util.Set;
import java.util.TreeSet;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Logs, under the statement's id, what an operator rather than its user must see to. */
public final class FailureLog implements StatementObserver {
  private static final Logger LOG = LoggerFactory.getLogger(FailureLog.class);
  private static final Set<String> CLASSES = Set.of("53", "58", "XX");

  @Override
  public RunningStatement began(Execution execution, String db, String sql) {
    return (rows, failure) -> {
      if (failure != null && CLASSES.contains(failure.code().sqlState().substring(0, 2))) {
        warn(execution, "failed with " + failure.code().sqlState() + ": " + failure.getMessage());
      } else if (!execution.missingNodes().isEmpty()) {
        warn(execution, "lacked the nodes " + new TreeSet<>(execution.missingNodes()));
      }
    };
  }

  private static void warn(Execution execution, String what) {
    LOG.warn("statement={} {}", execution.id(), what);
  }
}
