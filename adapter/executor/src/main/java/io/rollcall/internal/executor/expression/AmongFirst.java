package io.rollcall.internal.executor.expression;

import io.rollcall.internal.executor.memory.Footprint;
import io.rollcall.internal.executor.memory.Workspace;
import io.rollcall.internal.executor.rows.KeyTable;
import io.rollcall.internal.executor.rows.RowBuffer;
import io.rollcall.internal.executor.rows.RowOrder;
import io.rollcall.internal.executor.rows.Selection;
import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.Kind;
import io.rollcall.internal.protocol.LongVector;
import io.rollcall.internal.protocol.Vector;
import io.rollcall.internal.protocol.wire.SortKey;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * {@code among_first(n, 'roles', keys...)} is false for a row that cannot be among the first n of
 * its partition, since so many better ones have passed. It may be true for any other, so it forgets
 * what it has seen when that grows large.
 *
 * <p>The roles start with {@code =} to keep ties, or else {@code <}. A letter for each key follows:
 * first {@code p} for those of the partition, then {@code a} or {@code d} for the order's, in upper
 * case where NULL comes first.
 */
final class AmongFirst implements Evaluator {
  private static final int MOST_PLACES = 100;
  private static final int MOST_BYTES = 256 << 10;

  private final int places;
  private final boolean keepsTies;
  private final List<Evaluator> partition;
  private final List<Evaluator> keys;
  private final RowOrder order;
  private final LongVector verdicts = new LongVector(DataType.BOOLEAN, 0);
  private final Selection groupOfRow = new Selection();
  private final Selection entrants = new Selection();
  private final Workspace workspace;
  private Leaders leaders;

  /** The best rows so far of each partition. */
  private final class Leaders {
    final KeyTable groups = new KeyTable(partition.stream().map(Evaluator::type).toList());
    final RowBuffer rows = new RowBuffer(keys.stream().map(Evaluator::type).toList());

    /** By group, in order: rows of the buffer, or the complements of the current batch's. */
    final List<int[]> best = new ArrayList<>();

    long bytes() {
      return groups.bytes() + rows.bytes() + (long) Integer.BYTES * (rows.size() + 6 * best.size());
    }
  }

  AmongFirst(CallSite call) {
    String roles = call.word(1);
    call.require(
        call.type().kind() == Kind.BOOLEAN
            && call.argument(0) instanceof Constant
            && call.kind(0) == Kind.BIGINT
            && roles.matches("[=<]p*[aAdD]*")
            && roles.length() > 1
            && roles.length() + 1 == call.arguments().size());
    places =
        ((Constant) call.argument(0)).value().get(0) instanceof Long n && n > 0 && n <= MOST_PLACES
            ? n.intValue()
            : 0;
    keepsTies = roles.startsWith("=");
    int firstKey = Math.max(1, roles.lastIndexOf('p') + 1);
    partition = call.arguments().subList(2, firstKey + 1);
    keys = call.arguments().subList(firstKey + 1, call.arguments().size());
    List<SortKey> sortKeys = new ArrayList<>();
    for (char role : roles.substring(firstKey).toCharArray()) {
      sortKeys.add(
          SortKey.newBuilder()
              .setColumn(sortKeys.size())
              .setDescending(Character.toLowerCase(role) == 'd')
              .setNullsFirst(Character.isUpperCase(role))
              .build());
    }
    order = new RowOrder(sortKeys);
    // All at once: rows that were tried again after a refusal would be counted twice.
    workspace = call.workspace();
    workspace.keep(2L * MOST_BYTES);
    leaders = new Leaders();
  }

  @Override
  public DataType type() {
    return DataType.BOOLEAN;
  }

  @Override
  public Vector evaluate(Batch batch) {
    Vector[] groupKeys = valuesOf(partition, batch);
    Vector[] values = valuesOf(keys, batch);
    workspace.reserve(2 * Footprint.ofVectors(2 + groupKeys.length + values.length, batch.span()));
    verdicts.reset(batch.span());
    Arrays.fill(verdicts.values(), 0, batch.span(), places == 0 ? 1 : 0);
    if (places == 0) {
      return verdicts;
    }
    int[] groups = groupOfRow.array(batch.span());
    if (partition.isEmpty()) {
      Arrays.fill(groups, 0);
    } else {
      leaders.groups.insert(batch.withColumns(groupKeys), groups);
    }
    while (leaders.best.size() < Math.max(1, leaders.groups.size())) {
      leaders.best.add(new int[0]);
    }
    int[] entered = entrants.array(batch.count());
    int count = 0;
    for (int i = 0; i < batch.count(); i++) {
      int row = batch.rows()[i];
      entered[count] = row;
      count += contends(groups[row], values, row) ? 1 : 0;
    }
    settle(batch.withColumns(values).select(entered, count), values, groups);
    if (leaders.bytes() > MOST_BYTES) {
      leaders = new Leaders();
    }
    return verdicts;
  }

  /** Gives the row its place, if it has one so far. It may also tie with the last. */
  private boolean contends(int group, Vector[] values, int row) {
    int[] best = leaders.best.get(group);
    int place = best.length;
    if (place == places) {
      int againstLast = compare(values, row, best[place - 1]);
      if (againstLast >= 0) {
        return againstLast == 0 && keepsTies;
      }
      place--;
    } else {
      best = Arrays.copyOf(best, place + 1);
      leaders.best.set(group, best);
    }
    for (; place > 0 && compare(values, row, best[place - 1]) < 0; place--) {
      best[place] = best[place - 1];
    }
    best[place] = ~row;
    return true;
  }

  /**
   * Passes the contenders that the whole batch has left standing, and copies those with a place.
   */
  private void settle(Batch contenders, Vector[] values, int[] groups) {
    int[] placed = new int[contenders.count()];
    int count = 0;
    int[] rows = contenders.rows();
    for (int i = 0; i < contenders.count(); i++) {
      int[] best = leaders.best.get(groups[rows[i]]);
      int place = placeOf(~rows[i], best);
      boolean tied = keepsTies && compare(values, rows[i], best[best.length - 1]) == 0;
      verdicts.values()[rows[i]] = place >= 0 || tied ? 1 : 0;
      if (place >= 0) {
        placed[count++] = rows[i];
      }
    }
    for (int i = 0; i < count; i++) {
      int[] best = leaders.best.get(groups[placed[i]]);
      best[placeOf(~placed[i], best)] = leaders.rows.size() + i;
    }
    leaders.rows.append(contenders.select(placed, count));
  }

  private int compare(Vector[] values, int row, int leader) {
    return leader < 0
        ? order.compare(values, row, values, ~leader)
        : order.compare(values, row, leaders.rows.columns(), leader);
  }

  private static int placeOf(int leader, int[] best) {
    int place = best.length - 1;
    while (place >= 0 && best[place] != leader) {
      place--;
    }
    return place;
  }

  private static Vector[] valuesOf(List<Evaluator> expressions, Batch batch) {
    return expressions.stream().map(each -> each.evaluate(batch)).toArray(Vector[]::new);
  }
}
