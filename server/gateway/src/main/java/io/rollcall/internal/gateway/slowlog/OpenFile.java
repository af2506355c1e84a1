package io.rollcall.internal.gateway.slowlog;

import io.rollcall.internal.engines.text.UserText;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.RollcallException;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.NoSuchFileException;
import java.util.zip.CRC32;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;

/** The bytes that a file had when it was listed, unpacked if it is gzipped. */
final class OpenFile implements Closeable {
  private static final int SEAL_BYTES = 1024;
  private static final short GZIP_MAGIC = 0x1F8B;

  private final LogFile file;
  private final FileChannel channel;
  private final boolean gzipped;
  private @Nullable InputStream content;

  private OpenFile(LogFile file, FileChannel channel) throws IOException {
    this.file = file;
    this.channel = channel;
    ByteBuffer start = read(0, Short.BYTES);
    gzipped = start.remaining() == Short.BYTES && start.getShort() == GZIP_MAGIC;
  }

  /** Null if the name has passed to another file, or to none. */
  static @Nullable OpenFile open(LogFile file) throws IOException {
    FileChannel channel;
    try {
      channel = FileChannel.open(file.path());
    } catch (NoSuchFileException renamed) {
      return null;
    }
    OpenFile opened = null;
    try {
      LogFile now = LogFile.at(file.path());
      opened =
          now != null && now.identity().equals(file.identity())
              ? new OpenFile(file, channel)
              : null;
      return opened;
    } finally {
      if (opened == null) {
        channel.close();
      }
    }
  }

  static RollcallException rotated(LogFile file) {
    return ErrorCode.NODE_FAILURE.error(
        "%s was rotated while it was read; run the statement again.", file.path());
  }

  LogFile file() {
    return file;
  }

  boolean isGzipped() {
    return gzipped;
  }

  /** In UTF-8. Called once. */
  InputStream content() throws IOException {
    content = gzipped ? new GZIPInputStream(new Bytes(), 16 << 10) : new Bytes();
    return UserText.utf8(content);
  }

  /** Tells this file from one that was truncated and has grown as far again, or has its inode. */
  long seal(Place end) throws IOException {
    long offset = gzipped ? file.size() : end.offset();
    CRC32 checksum = new CRC32();
    checksum.update(read(0, SEAL_BYTES));
    checksum.update(read(Math.max(0, offset - SEAL_BYTES), SEAL_BYTES));
    return checksum.getValue() ^ (Math.min(offset, file.size()) << Integer.SIZE);
  }

  @Override
  public void close() throws IOException {
    try (channel) {
      if (content != null) {
        content.close();
      }
    }
  }

  private ByteBuffer read(long offset, int length) throws IOException {
    ByteBuffer bytes = ByteBuffer.allocate(length);
    int count = 0;
    while (bytes.hasRemaining() && count >= 0) {
      count = channel.read(bytes, offset + bytes.position());
    }
    return bytes.flip();
  }

  /** Ends at the listed size, or a scan could chase a busy log for ever. */
  private final class Bytes extends InputStream {
    private long position;

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
      if (position == file.size()) {
        return -1;
      }
      int count =
          channel.read(ByteBuffer.wrap(into, offset, Math.min(length, available())), position);
      if (count < 0) {
        throw rotated(file);
      }
      position += count;
      return count;
    }

    @Override
    public int read() throws IOException {
      byte[] one = new byte[1];
      return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }

    @Override
    public long skip(long count) {
      long skipped = Math.min(count, file.size() - position);
      position += skipped;
      return skipped;
    }

    /** GZIPInputStream looks for a further member only if this says that there is more. */
    @Override
    public int available() {
      return (int) Math.min(Integer.MAX_VALUE, file.size() - position);
    }
  }
}
