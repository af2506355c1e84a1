package io.rollcall.internal.catalog;

import io.rollcall.internal.protocol.Column;
import io.rollcall.internal.protocol.DataType;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a table of snapshots has beyond others: a scheduled table, an alert's capture or the
 * history.
 *
 * @param schedule null unless a query of its own feeds it
 * @param keep null to keep all rows
 * @param maxBytes the size beyond which the oldest rows go; 0 for any
 * @param gaps oldest first
 */
public record Timeline(
    @Nullable Schedule schedule, @Nullable Duration keep, long maxBytes, List<Gap> gaps) {
  /** The first column of such a table. Parts of any table note their span in it. */
  public static final Column SNAPSHOT_AT =
      new Column("snapshot_at", DataType.TIMESTAMPTZ, "When the snapshot was taken");

  private static final int MAX_GAPS = 2000;

  /** APPEND EVERY. */
  public record Schedule(Duration every, KeptQuery query) {}

  public Timeline {
    gaps = List.copyOf(gaps);
  }

  /** The position of {@link #SNAPSHOT_AT} in any table, or -1 unless it has that moment. */
  public static int timeColumnOf(TableDescriptor table) {
    int column = table.indexOf(SNAPSHOT_AT.name());
    return column >= 0 && table.columns().get(column).type().isMoment() ? column : -1;
  }

  public Timeline withGaps(List<Gap> others) {
    return new Timeline(schedule, keep, maxBytes, others);
  }

  /** With further gaps. Each prolongs one of its kind that lasted until the previous run. */
  public Timeline plus(List<Gap> added, Instant previousRun) {
    List<Gap> all = new ArrayList<>(gaps);
    Map<List<Object>, Integer> open = new HashMap<>();
    for (int i = 0; i < all.size(); i++) {
      if (!all.get(i).span().last().isBefore(previousRun)) {
        open.put(kindOf(all.get(i)), i);
      }
    }
    for (Gap gap : added) {
      Integer earlier = open.putIfAbsent(kindOf(gap), all.size());
      if (earlier == null) {
        all.add(gap);
      } else {
        all.set(
            earlier, new Gap(gap.cause(), gap.node(), gap.span().union(all.get(earlier).span())));
      }
    }
    return withGaps(all.size() <= MAX_GAPS ? all : folded(all));
  }

  private static List<Object> kindOf(Gap gap) {
    return List.of(gap.cause(), gap.node());
  }

  /** The older half becomes one gap that names no node, so that none is ever forgotten. */
  private static List<Gap> folded(List<Gap> all) {
    int older = all.size() - MAX_GAPS / 2;
    TimeSpan span =
        all.subList(0, older).stream().map(Gap::span).reduce(TimeSpan::union).orElseThrow();
    return Stream.concat(Stream.of(new Gap(Gap.Cause.MISSING, "", span)), all.stream().skip(older))
        .toList();
  }
}
