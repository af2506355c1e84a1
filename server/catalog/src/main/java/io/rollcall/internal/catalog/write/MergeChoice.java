package io.rollcall.internal.catalog.write;

import io.rollcall.internal.catalog.Part;
import io.rollcall.internal.catalog.TimeSpan;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Chooses small neighbours to merge. None of them holds more than half of their rows, so a row is
 * rewritten only when its part at least doubles, and a table keeps a logarithm of its writes in
 * parts.
 */
final class MergeChoice {
  static final int MIN_PARTS = 8;
  private static final int MAX_PARTS = 1000;
  private static final long MAX_BYTES = 128 << 20;

  private final @Nullable Duration widest;
  private final List<Part> chosen = new ArrayList<>();
  private Load load = new Load(0, 0, null);

  /** What one write would take on. All of its parts get the one span. */
  private record Load(int parts, long bytes, @Nullable TimeSpan span) {
    Load plus(Part part) {
      TimeSpan times = part.times();
      return new Load(
          parts + 1,
          bytes + part.bytes(),
          times == null ? span : span == null ? times : span.union(times));
    }
  }

  private MergeChoice(@Nullable Duration widest) {
    this.widest = widest;
  }

  /**
   * One run of parts from each partition, bucket and node that has one, as far as one write goes.
   */
  static List<Part> among(List<Part> small, @Nullable Duration widest) {
    Map<List<Object>, List<Part>> groups = new LinkedHashMap<>();
    for (Part part : small) {
      groups
          .computeIfAbsent(
              List.of(part.partition(), part.bucket(), part.holder()), key -> new ArrayList<>())
          .add(part);
    }
    MergeChoice choice = new MergeChoice(widest);
    groups.values().forEach(choice::takeRunOf);
    return choice.chosen;
  }

  private void takeRunOf(List<Part> group) {
    for (int from = 0; from + MIN_PARTS <= group.size(); from++) {
      List<Part> run = longestRun(group.subList(from, group.size()));
      if (!run.isEmpty()) {
        chosen.addAll(run);
        run.forEach(part -> load = load.plus(part));
        return;
      }
    }
  }

  private List<Part> longestRun(List<Part> parts) {
    Load grown = load;
    long rows = 0;
    long largest = 0;
    int length = 0;
    for (int i = 0; i < parts.size(); i++) {
      grown = grown.plus(parts.get(i));
      if (!fits(grown)) {
        break;
      }
      rows += parts.get(i).rows();
      largest = Math.max(largest, parts.get(i).rows());
      if (i + 1 >= MIN_PARTS && 2 * largest <= rows) {
        length = i + 1;
      }
    }
    return parts.subList(0, length);
  }

  private boolean fits(Load grown) {
    return grown.parts <= MAX_PARTS
        && grown.bytes <= MAX_BYTES
        && (widest == null || grown.span == null || grown.span.length().compareTo(widest) <= 0);
  }
}
