package io.rollcall.internal.executor.aggregate;

import io.rollcall.internal.executor.rows.Ranks;
import io.rollcall.internal.protocol.Bounds;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.LongVector;
import io.rollcall.internal.protocol.TextVector;
import io.rollcall.internal.protocol.Vector;
import java.util.List;

/**
 * MIN and MAX, and so BOOL_AND and BOOL_OR. State: the best value so far, or NULL. With a second
 * argument it is ARG_MIN or ARG_MAX, and also keeps that one from the best row.
 */
final class Extreme extends Accumulator {
  private final int direction;

  /** Turns ranks, by exclusive or, so that the better is the greater. */
  private final long turn;

  private final Ranks ranks = new Ranks();

  /** For each group, a turned rank that its best value is known to reach. */
  private final LongVector reached = new LongVector(DataType.BIGINT, 0);

  Extreme(List<DataType> arguments, boolean greatest) {
    super(arguments.toArray(DataType[]::new));
    direction = greatest ? 1 : -1;
    turn = greatest ? 0 : -1;
  }

  @Override
  public int nullSkippingArguments() {
    return 1;
  }

  @Override
  public long bytes() {
    return super.bytes() + reached.bytes();
  }

  @Override
  void start(int group) {
    reached.ensureCapacity(group + 1);
    reached.values()[group] = Long.MIN_VALUE;
    for (Vector column : state) {
      column.setNull(group);
    }
  }

  @Override
  public void add(Vector[] arguments, int[] rows, int count, int[] groups) {
    if (!arguments[0].isRanked()) {
      for (int i = 0; i < count; i++) {
        offer(arguments, rows[i], groups[rows[i]]);
      }
      return;
    }
    long[] byRow = ranks.of(arguments[0], rows, count);
    for (int i = 0; (i = nextContender(byRow, rows, i, count, groups)) < count; i++) {
      reached.values()[groups[rows[i]]] = byRow[rows[i]] ^ turn;
      offer(arguments, rows[i], groups[rows[i]]);
    }
  }

  /** A group that holds the least rank of all may have no value yet, so any row contends. */
  private int nextContender(long[] byRow, int[] rows, int from, int count, int[] groups) {
    long[] best = reached.values();
    long flip = turn;
    for (int i = from; i < count; i++) {
      long rank = byRow[rows[i]] ^ flip;
      long held = best[groups[rows[i]]];
      if (rank > held || held == Long.MIN_VALUE) {
        return i;
      }
    }
    return count;
  }

  @Override
  void addToOneGroup(Vector[] arguments, int[] rows, int count, int[] groups) {
    Vector values = arguments[0];
    if (!values.isRanked()) {
      add(arguments, rows, count, groups);
      return;
    }
    int group = groups[rows[0]];
    long held = reached.values()[group];
    Bounds known = values.knownBounds();
    if (known != null
        && held > Long.MIN_VALUE
        && Math.max(known.min() ^ turn, known.max() ^ turn) <= held) {
      return;
    }
    long[] byRow = ranks.of(values, rows, count);
    int winner = rows[0];
    long best = byRow[winner] ^ turn;
    for (int i = 1; i < count; i++) {
      long rank = byRow[rows[i]] ^ turn;
      if (rank > best) {
        best = rank;
        winner = rows[i];
      }
    }
    reached.values()[group] = Math.max(held, best);
    offer(arguments, winner, group);
  }

  private void offer(Vector[] arguments, int row, int group) {
    if (state[0].isNull(group) || arguments[0].compare(row, state[0], group) * direction > 0) {
      for (int c = 0; c < state.length; c++) {
        replace(state[c], group, arguments[c], row);
      }
    }
  }

  /** Gives each group one dictionary entry, lest rising text leave every loser behind. */
  private static void replace(Vector kept, int group, Vector source, int row) {
    if (kept instanceof TextVector text && !source.isNull(row)) {
      while (text.entryCount() <= group) {
        text.addEntry("");
      }
      text.replaceEntry(group, ((TextVector) source).text(row));
      text.codes()[group] = group;
      text.clearNull(group);
    } else {
      kept.copy(group, source, row);
    }
  }

  @Override
  public void merge(Vector[] partial, int[] rows, int count, int[] groups) {
    add(partial, rows, count, groups);
  }

  @Override
  public void finish(int group, Vector out, int row) {
    out.copy(row, state[state.length - 1], group);
  }
}
