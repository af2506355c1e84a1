package io.rollcall.internal.catalog.write;

import io.rollcall.internal.catalog.Part;
import io.rollcall.internal.catalog.TableDescriptor;
import io.rollcall.internal.catalog.TimeSpan;
import io.rollcall.internal.catalog.Timeline;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Which parts of a table of snapshots have had their time. */
record Retention(TableDescriptor table, Instant now) {
  /** No merged part spans more than this share of the time to keep, and no row overstays more. */
  private static final int PARTS_TO_A_KEEP = 8;

  /** The longest span that a merged part may have, or null for any. */
  @Nullable Duration widestPart() {
    Duration keep = keep();
    return keep == null ? null : keep.dividedBy(PARTS_TO_A_KEEP);
  }

  /** Rows from before this are to go. */
  Instant cutoff() {
    Duration keep = keep();
    return keep == null ? Instant.MIN : now.minus(keep);
  }

  /** Those that go whole: by their age, then the oldest while the table is too large. */
  List<Part> expired() {
    Timeline timeline = table.storage().timeline();
    List<Part> parts = table.storage().parts();
    long limit =
        timeline == null || timeline.maxBytes() == 0 ? Long.MAX_VALUE : timeline.maxBytes();
    long bytes = parts.stream().mapToLong(Part::bytes).sum();
    List<Part> expired = new ArrayList<>();
    for (int i = 0; i < parts.size(); i++) {
      Part part = parts.get(i);
      boolean old = part.times() != null && part.times().last().isBefore(cutoff());
      if (old || (bytes > limit && i < parts.size() - 1)) {
        expired.add(part);
        bytes -= part.bytes();
      }
    }
    return expired;
  }

  /** Whether it is so wide, as after INSERT OVERWRITE, that its old rows must be cut out of it. */
  boolean overstays(Part part) {
    return trimAt(part).isBefore(now);
  }

  /** The table without the expired parts, and without the gaps that lie before all its rows. */
  TableDescriptor without(List<Part> expired) {
    TableDescriptor rest = Versions.without(table, expired);
    Timeline timeline = table.storage().timeline();
    if (timeline == null) {
      return rest;
    }
    Instant oldest =
        spansOf(rest)
            .map(TimeSpan::first)
            .reduce(cutoff(), BinaryOperator.minBy(Comparator.naturalOrder()));
    return rest.withTimeline(
        timeline.withGaps(
            timeline.gaps().stream().filter(gap -> !gap.span().last().isBefore(oldest)).toList()));
  }

  boolean dropsAny() {
    return !without(expired()).equals(table);
  }

  /** When a part next expires or overstays. */
  Optional<Instant> nextChange() {
    Duration keep = keep();
    return keep == null
        ? Optional.empty()
        : Stream.concat(
                spansOf(table).map(span -> span.last().plus(keep)),
                table.storage().parts().stream().map(this::trimAt))
            .min(Comparator.naturalOrder());
  }

  private Instant trimAt(Part part) {
    Duration keep = keep();
    return keep == null || part.times() == null
        ? Instant.MAX
        : part.times().first().plus(keep).plus(keep.dividedBy(PARTS_TO_A_KEEP));
  }

  private @Nullable Duration keep() {
    Timeline timeline = table.storage().timeline();
    return timeline == null ? null : timeline.keep();
  }

  private static Stream<TimeSpan> spansOf(TableDescriptor table) {
    return table.storage().parts().stream().flatMap(part -> Stream.ofNullable(part.times()));
  }
}
