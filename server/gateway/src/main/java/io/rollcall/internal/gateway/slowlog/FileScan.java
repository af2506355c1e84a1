package io.rollcall.internal.gateway.slowlog;

import java.io.EOFException;
import java.io.IOException;
import java.util.List;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/** One file's entries within a range. It skips what the index rules out, and indexes the rest. */
final class FileScan {
  private final OpenFile source;
  private final TimeIndex index;
  private final TimeRange wanted;
  private final List<TimeIndex.Block> blocks;
  private @Nullable EntryParser parser;
  private int block;

  /** The start and the times of the part that is read beyond the index. */
  private Place newStart;

  private TimeRange newTimes = TimeRange.NONE;

  FileScan(
      OpenFile source,
      TimeIndex index,
      TimeRange wanted,
      LogOptions options,
      Problems problems,
      Runnable onRead)
      throws IOException {
    this.source = source;
    this.index = index;
    this.wanted = wanted;
    blocks = validBlocks(source, index);
    newStart = startOf(blocks.size());
    String name = source.file().path().toString();
    try {
      parser = new EntryParser(new Lines(source.content(), onRead), name, options, problems);
    } catch (ZipException | EOFException e) {
      problems.warn(name + " is cut short or corrupt before line 1, and was left out.");
    }
    skipUnwantedBlocks();
  }

  @Nullable Entry next() throws IOException {
    while (parser != null) {
      Entry entry = parser.next();
      if (entry == null) {
        // A plain file may still grow, so its end is read each time.
        if (source.isGzipped() && !parser.isBroken() && !newStart.equals(Place.END)) {
          endNewBlock(Place.END);
        }
        parser = null;
      } else {
        passTo(entry);
        if (wanted.includes(entry.epochMillis())) {
          return entry;
        }
      }
    }
    return null;
  }

  private void passTo(Entry entry) throws IOException {
    long offset = entry.place().offset();
    if (offset < newStart.offset()) {
      while (offset >= blocks.get(block).end().offset()) {
        block++;
      }
      skipUnwantedBlocks();
      return;
    }
    if (offset - newStart.offset() >= TimeIndex.BLOCK_BYTES) {
      endNewBlock(entry.place());
    }
    Long time = entry.epochMillis();
    if (time != null) {
      newTimes = newTimes.spanning(new TimeRange(time, time));
    }
  }

  private void skipUnwantedBlocks() throws IOException {
    int next = block;
    while (next < blocks.size() && !wanted.needs(blocks.get(next).times())) {
      next++;
    }
    if (next > block && startOf(next).equals(Place.END)) {
      parser = null;
    } else if (next > block && parser != null) {
      parser.skipTo(startOf(next));
    }
  }

  private void endNewBlock(Place end) throws IOException {
    index.add(source.file(), newStart, new TimeIndex.Block(end, newTimes, source.seal(end)));
    newStart = end;
    newTimes = TimeRange.NONE;
  }

  private Place startOf(int number) {
    return number == 0 ? Place.START : blocks.get(number - 1).end();
  }

  private static List<TimeIndex.Block> validBlocks(OpenFile source, TimeIndex index)
      throws IOException {
    // A scan that began later may have indexed more than this one is to read.
    List<TimeIndex.Block> known = index.blocksOf(source.file());
    List<TimeIndex.Block> blocks =
        known.stream()
            .takeWhile(each -> source.isGzipped() || each.end().offset() <= source.file().size())
            .toList();
    TimeIndex.Block last = blocks.isEmpty() ? null : blocks.get(blocks.size() - 1);
    if (last == null ? !known.isEmpty() : last.seal() != source.seal(last.end())) {
      index.forget(source.file());
      return List.of();
    }
    return blocks;
  }
}
