package io.rollcall.internal.gateway.cluster;

import io.rollcall.internal.catalog.Execution;
import io.rollcall.internal.catalog.Member;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.RollcallException;
import io.rollcall.internal.protocol.Setting;
import io.rollcall.internal.protocol.wire.KillAnswer;
import io.rollcall.node.internal.statement.StatementFeed;
import java.util.Collection;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** One KILL. An id does not say where its statement runs, so every node that lists any is asked. */
record Kill(String statementId, Roster roster, Execution execution) {
  private static final int MAX_ID_LENGTH = 1024;

  void run() {
    if (statementId.length() > MAX_ID_LENGTH) {
      throw notRunning();
    }
    Map<String, CompletableFuture<KillAnswer>> answers = new TreeMap<>();
    String owner = execution.rights().onlyStatementsOf();
    for (Member node : roster.members()) {
      if (node.tables().containsKey(StatementFeed.PROCESSLIST_ID)
          && (owner == null || node.service().equals(Member.SERVER_SERVICE))) {
        NodeLink link = roster.linkTo(node.id());
        answers.put(
            node.id(),
            link == null
                ? CompletableFuture.failedFuture(ErrorCode.NODE_FAILURE.error("It is lost."))
                : link.kill(statementId, Objects.toString(owner, "")));
      }
    }
    try {
      await(answers.values());
    } finally {
      answers.values().forEach(answer -> answer.cancel(false));
    }
    if (answers.values().stream().noneMatch(answer -> given(answer).getKilled())) {
      throw failure(answers);
    }
  }

  /** Returns as soon as a node owns up to the statement, so that a frozen one delays no KILL. */
  @SuppressWarnings("FutureReturnValueIgnored")
  private void await(Collection<CompletableFuture<KillAnswer>> answers) {
    Semaphore settled = new Semaphore(0);
    CompletableFuture.allOf(answers.toArray(CompletableFuture<?>[]::new))
        .whenComplete((all, failure) -> settled.release());
    for (CompletableFuture<KillAnswer> answer : answers) {
      answer.thenAccept(given -> settled.release(given.getKilled() || given.hasFailure() ? 1 : 0));
    }
    execution.cancellation().onCancel(settled::release);
    try {
      if (settled.tryAcquire(
          execution.settings().millis(Setting.NODE_TIMEOUT_MS), TimeUnit.MILLISECONDS)) {
        execution.cancellation().check();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw ErrorCode.CANCELLED.error("The server is stopping.").causedBy(e);
    }
  }

  private RollcallException failure(Map<String, CompletableFuture<KillAnswer>> answers) {
    for (Map.Entry<String, CompletableFuture<KillAnswer>> node : answers.entrySet()) {
      KillAnswer answer = given(node.getValue());
      if (answer.hasFailure()) {
        RollcallException why = RollcallException.fromWire(answer.getFailure());
        return why.code()
            .error("Node %s did not kill '%s'. %s", node.getKey(), statementId, why.getMessage());
      }
    }
    answers.values().removeIf(answer -> !answer.isCompletedExceptionally());
    return answers.isEmpty()
        ? notRunning()
        : ErrorCode.NODE_FAILURE.error(
            "The statement '%s' runs on no node that answered, but %.500s did not answer.",
            statementId, String.join(", ", answers.keySet()));
  }

  private RollcallException notRunning() {
    if (execution.rights().onlyStatementsOf() != null) {
      return ErrorCode.NOT_ALLOWED.error(
          "No statement of yours with the id '%.100s' is running, and only an admin may kill others.",
          statementId);
    }
    return ErrorCode.UNKNOWN_NAME.error(
        "No statement with the id '%.100s' is running; cluster.processlist has the ids.",
        statementId);
  }

  private static KillAnswer given(CompletableFuture<KillAnswer> answer) {
    return answer.isCompletedExceptionally() ? KillAnswer.getDefaultInstance() : answer.join();
  }
}
