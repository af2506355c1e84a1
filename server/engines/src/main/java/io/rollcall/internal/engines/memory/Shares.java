package io.rollcall.internal.engines.memory;

import io.rollcall.internal.catalog.Part;
import io.rollcall.internal.protocol.wire.Fragment;
import java.util.ArrayList;
import java.util.List;

/** Divides a node's chunks into tasks, so that one statement can use all of that node's workers. */
final class Shares {
  /** Each task sends groups of its own, which the server merges on one thread. */
  private static final long MIN_ROWS = 1_000_000;

  private Shares() {}

  /** Runs of neighbouring chunks, with about equal rows. */
  static List<List<Part>> of(List<Part> chunks, Fragment fragment, int workers) {
    long rows = chunks.stream().mapToLong(Part::rows).sum();
    long tasks = narrows(fragment) ? Math.max(1, Math.min(workers, rows / MIN_ROWS)) : 1;
    List<List<Part>> shares = new ArrayList<>();
    long dealt = 0;
    for (Part chunk : chunks) {
      if (shares.size() < tasks && dealt * tasks >= shares.size() * rows) {
        shares.add(new ArrayList<>());
      }
      shares.get(shares.size() - 1).add(chunk);
      dealt += chunk.rows();
    }
    return shares;
  }

  /** A scan that sends every row goes no faster than the server reads. */
  private static boolean narrows(Fragment fragment) {
    return fragment.getOperatorsList().stream()
        .anyMatch(
            operator ->
                operator.hasFilter()
                    || operator.hasAggregate()
                    || operator.hasSort()
                    || operator.hasLeaders());
  }
}
