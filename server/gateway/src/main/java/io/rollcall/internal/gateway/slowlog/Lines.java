package io.rollcall.internal.gateway.slowlog;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** The lines of a stream, in bounded memory however long they are. */
final class Lines {
  static final int MAX_LINE_BYTES = 64 << 10;

  private final InputStream in;
  private final Runnable onRead;
  private final byte[] buffer = new byte[2 * MAX_LINE_BYTES];
  private long bufferOffset;
  private int position;
  private int limit;
  private long lineOffset;
  private long number;
  private boolean cut;
  private boolean endedByNewline;

  /** The action runs before each read of the stream. */
  Lines(InputStream in, Runnable onRead) {
    this.in = in;
    this.onRead = onRead;
  }

  /** Where the last line starts. */
  long lineOffset() {
    return lineOffset;
  }

  /** Where the next line starts. */
  long offset() {
    return bufferOffset + position;
  }

  /** That of the last line, from 1. */
  long number() {
    return number;
  }

  /** Whether the last line lost its end, all but a closing semicolon. */
  boolean wasCut() {
    return cut;
  }

  boolean endedByNewline() {
    return endedByNewline;
  }

  /** Goes forward to the start of a line. */
  void skipTo(long offset, long lineNumber) throws IOException {
    while (bufferOffset + limit < offset) {
      onRead.run();
      long step = Math.min(offset - bufferOffset - limit, 16 << 20);
      in.skipNBytes(step);
      bufferOffset += limit + step;
      limit = 0;
    }
    position = (int) (offset - bufferOffset);
    number = lineNumber - 1;
  }

  @Nullable String next() throws IOException {
    // A file that was truncated under its writer starts with a hole.
    while ((position < limit || fill()) && buffer[position] == 0) {
      position++;
    }
    if (position == limit) {
      return null;
    }
    lineOffset = offset();
    number++;
    int length = 0;
    do {
      int end = position + length;
      while (end < limit && buffer[end] != '\n') {
        end++;
      }
      length = end - position;
      endedByNewline = end < limit;
    } while (!endedByNewline && length <= MAX_LINE_BYTES && fill());
    cut = length > MAX_LINE_BYTES;
    String line = decode(Math.min(length, MAX_LINE_BYTES));
    if (cut) {
      return skipRestOfLine() == ';' ? line + ";" : line;
    }
    position += endedByNewline ? length + 1 : length;
    return line;
  }

  private String decode(int length) {
    int kept = length;
    while (kept > 0 && buffer[position + kept - 1] == '\r') {
      kept--;
    }
    return new String(buffer, position, kept, StandardCharsets.UTF_8);
  }

  /** Returns the line's last byte that is not blank. */
  private byte skipRestOfLine() throws IOException {
    byte last = 0;
    endedByNewline = false;
    while (!endedByNewline && (position < limit || fill())) {
      byte next = buffer[position++];
      endedByNewline = next == '\n';
      last = Byte.toUnsignedInt(next) > ' ' ? next : last;
    }
    return last;
  }

  /** Keeps the unread bytes, and returns whether there are more now. */
  private boolean fill() throws IOException {
    onRead.run();
    System.arraycopy(buffer, position, buffer, 0, limit - position);
    bufferOffset += position;
    limit -= position;
    position = 0;
    int count = in.read(buffer, limit, buffer.length - limit);
    limit += Math.max(count, 0);
    return count > 0;
  }
}
