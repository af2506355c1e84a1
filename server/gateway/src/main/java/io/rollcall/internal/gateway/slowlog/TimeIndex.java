package io.rollcall.internal.gateway.slowlog;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * The earliest and the latest time in each megabyte that has been read. A binary search would need
 * no index, but would lose entries silently where clocks or sessions put them out of order.
 * Thread-safe.
 */
final class TimeIndex {
  static final int BLOCK_BYTES = 1 << 20;

  private final Map<Object, List<Block>> byFile = new HashMap<>();

  /**
   * The entries from the end of the block before up to a place.
   *
   * @param seal changes if the file is no longer the one that was read
   */
  record Block(Place end, TimeRange times, long seal) {}

  synchronized List<Block> blocksOf(LogFile file) {
    return List.copyOf(byFile.getOrDefault(file.identity(), List.of()));
  }

  /** Does nothing unless the block follows the last one, as another scan may have been quicker. */
  synchronized void add(LogFile file, Place start, Block block) {
    List<Block> blocks = byFile.computeIfAbsent(file.identity(), identity -> new ArrayList<>());
    if (start.equals(blocks.isEmpty() ? Place.START : blocks.get(blocks.size() - 1).end())) {
      blocks.add(block);
    }
  }

  synchronized void forget(LogFile file) {
    byFile.remove(file.identity());
  }

  synchronized void keepOnly(List<LogFile> files) {
    byFile.keySet().retainAll(files.stream().map(LogFile::identity).collect(Collectors.toSet()));
  }
}
