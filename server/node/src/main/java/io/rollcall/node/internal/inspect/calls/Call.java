package io.rollcall.node.internal.inspect.calls;

import io.rollcall.node.internal.table.BuiltIn;
import io.rollcall.node.internal.table.TableLayout;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A row of {@code jvm.calls}. The columns that no statement reads stay null. */
final class Call {
  static final TableLayout LAYOUT =
      new BuiltIn<>(Call.class)
          .column("time", Instant.class, call -> Instant.ofEpochMilli(call.millis), "When it began")
          .column("thread", String.class, call -> call.thread, "The thread that made it")
          .column(
              "duration_ms",
              Double.class,
              call -> (double) call.tookNanos / 1e6,
              "How long it took, or had taken when the watch ended")
          .column("arguments", String.class, call -> call.arguments, "As it began, a JSON array")
          .column(
              "result",
              String.class,
              call -> call.result,
              "What it returned, as JSON; NULL if that was nothing or null")
          .column("exception", String.class, call -> call.exception, "The class of what it threw")
          .column("message", String.class, call -> call.message, "That exception's message")
          .column("app_frame", String.class, call -> call.caller, "The application's calling frame")
          .column(
              "finished", Boolean.class, call -> call.finished, "Whether it ended within the watch")
          .layout("jvm", "calls", "The calls of one of the application's methods, for a time");

  final long millis = System.currentTimeMillis();
  final String thread = Thread.currentThread().getName();
  @Nullable String arguments;
  @Nullable String caller;
  long beganNanos;
  long tookNanos;
  @Nullable String result;
  @Nullable String exception;
  @Nullable String message;
  boolean finished;
}
