package io.rollcall.internal.gateway.postgres;

import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.RollcallException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What drivers expect of BEGIN, COMMIT and ROLLBACK. Cursors and settings follow them. Data does
 * not: each write commits itself, and whatever would undo one says that it stands.
 */
final class TransactionBlock {
  private static final int MAX_SAVEPOINTS = 1000;
  private static final String WRITES_STAND =
      "Rollcall has no transactions, so what was written before stands.";

  private final SessionParameters parameters;
  private final Replies replies;
  private final Runnable closeCursors;

  /** The innermost first; the last is the block's start. Empty outside a block. */
  private final Deque<Mark> marks = new ArrayDeque<>();

  /** What SET LOCAL has covered, by name. */
  private final Map<String, String> covered = new HashMap<>();

  private boolean failed;
  private long writes;

  private record Mark(String name, Map<String, String> settings, long writes) {}

  TransactionBlock(SessionParameters parameters, Replies replies, Runnable closeCursors) {
    this.parameters = parameters;
    this.replies = replies;
    this.closeCursors = closeCursors;
  }

  void admit(Request request) {
    if (failed
        && !(request instanceof Request.Empty)
        && !(request instanceof Request.Control control && control.recovers())) {
      throw ErrorCode.FAILED_TRANSACTION.error(
          "A statement of this transaction has failed; send ROLLBACK first.");
    }
  }

  void checkIsOpen(String what) {
    if (marks.isEmpty()) {
      throw ErrorCode.NO_TRANSACTION.error("%s needs a BEGIN before it.", what);
    }
  }

  boolean isReadOnly() {
    return parameters.get("transaction_read_only").equals("on");
  }

  void wrote() {
    writes++;
  }

  /** Notes an error, and gives what its message must add. */
  String fail() {
    failed = !marks.isEmpty();
    // Statements that are sent together are a transaction in PostgreSQL, even without BEGIN.
    return !failed && writes > 0 ? " " + WRITES_STAND : "";
  }

  /** At a Sync, or after a simple query. Gives the status that the client is told. */
  char endRound() {
    if (marks.isEmpty()) {
      finish();
    }
    return failed ? 'E' : marks.isEmpty() ? 'I' : 'T';
  }

  void begin(Map<String, String> modes) {
    if (marks.isEmpty()) {
      marks.push(new Mark("", parameters.snapshot(), 0));
    } else {
      replies.warning("25001", "A transaction has begun already.");
    }
    modes.forEach((name, value) -> set(name, value, true));
  }

  /** Gives the tag. */
  String end(boolean commits, boolean chains) {
    boolean undoes = failed || !commits;
    boolean wrote = writes > 0;
    if (marks.isEmpty()) {
      replies.warning(ErrorCode.NO_TRANSACTION.sqlState(), "No transaction has begun.");
    } else if (undoes) {
      covered.clear();
      parameters.restore(marks.getLast().settings());
    }
    marks.clear();
    finish();
    if (undoes && wrote) {
      throw undidNothing();
    }
    if (chains) {
      begin(Map.of());
    }
    return undoes ? "ROLLBACK" : "COMMIT";
  }

  void save(String name) {
    checkIsOpen("SAVEPOINT");
    if (marks.size() > MAX_SAVEPOINTS) {
      throw ErrorCode.LIMIT_EXCEEDED.error(
          "The transaction already has %,d savepoints; release some.", MAX_SAVEPOINTS);
    }
    marks.push(new Mark(name, parameters.snapshot(), writes));
  }

  void release(String name) {
    unwindTo(name);
    marks.pop();
  }

  /** Gives the tag. */
  String rollBackTo(String name) {
    Mark mark = unwindTo(name);
    parameters.restore(mark.settings());
    failed = false;
    if (writes > mark.writes()) {
      throw undidNothing();
    }
    return "ROLLBACK";
  }

  /** Null is the value with which the session began. */
  void set(String name, @Nullable String value, boolean local) {
    String key = SessionParameters.keyOf(name);
    String before = parameters.snapshot().getOrDefault(key, "");
    parameters.set(name, value);
    if (local || key.startsWith("transaction_")) {
      covered.putIfAbsent(key, before);
    } else {
      covered.remove(key);
    }
  }

  void resetAll() {
    covered.clear();
    parameters.resetAll();
  }

  private Mark unwindTo(String name) {
    checkIsOpen("A savepoint");
    if (marks.stream().noneMatch(mark -> mark.name().equals(name))) {
      throw ErrorCode.UNKNOWN_SAVEPOINT.error("There is no savepoint '%.100s'.", name);
    }
    while (!marks.element().name().equals(name)) {
      marks.pop();
    }
    return marks.element();
  }

  private void finish() {
    closeCursors.run();
    if (!covered.isEmpty()) {
      Map<String, String> lasting = new HashMap<>(parameters.snapshot());
      lasting.putAll(covered);
      covered.clear();
      parameters.restore(lasting);
    }
    failed = false;
    writes = 0;
  }

  private static RollcallException undidNothing() {
    return ErrorCode.UNSUPPORTED.error("The rollback undid nothing. %s", WRITES_STAND);
  }
}
