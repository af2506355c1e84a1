package io.rollcall.node.internal.link;

import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.RollcallException;
import io.rollcall.internal.protocol.wire.KillAnswer;
import io.rollcall.internal.protocol.wire.KillRequest;
import io.rollcall.internal.protocol.wire.NodeMessage;
import io.rollcall.node.internal.statement.StatementFeed;
import java.util.Optional;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;

/** Answers KILL on threads of its own: a driver's cancel may block, and all workers may be busy. */
final class Kills {
  private static final int THREADS = 2;
  private static final int MAX_WAITING = 64;

  private final Function<String, Optional<StatementFeed.Running>> statements;
  private final ThreadPoolExecutor threads;

  Kills(Function<String, Optional<StatementFeed.Running>> statements, ThreadFactory factory) {
    this.statements = statements;
    threads =
        new ThreadPoolExecutor(
            THREADS,
            THREADS,
            10,
            TimeUnit.SECONDS,
            new LinkedBlockingQueue<>(MAX_WAITING),
            factory);
    threads.allowCoreThreadTimeOut(true);
  }

  void answer(KillRequest request, Consumer<NodeMessage> reply) {
    KillAnswer.Builder answer = KillAnswer.newBuilder().setRequest(request.getRequest());
    String owner = request.getOnlyOfUser();
    StatementFeed.Running statement =
        statements
            .apply(request.getStatement())
            .filter(found -> owner.isEmpty() || found.isOf(owner))
            .orElse(null);
    Runnable send = () -> reply.accept(NodeMessage.newBuilder().setKillAnswer(answer).build());
    if (statement == null) {
      send.run();
      return;
    }
    try {
      threads.execute(
          () -> {
            try {
              answer.setKilled(statement.kill());
            } catch (Throwable thrown) {
              answer.setFailure(RollcallException.of(thrown).toWire());
            }
            send.run();
          });
    } catch (RejectedExecutionException full) {
      answer.setFailure(
          ErrorCode.TOO_BUSY
              .error("Its driver has not finished %d earlier cancels.", MAX_WAITING)
              .toWire());
      send.run();
    }
  }

  void close() {
    threads.shutdownNow();
  }
}
