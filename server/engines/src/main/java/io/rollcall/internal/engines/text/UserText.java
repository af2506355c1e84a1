package io.rollcall.internal.engines.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.ReaderInputStream;

/** Turns the bytes of a user's file into text. No encoding is guessed. */
public final class UserText {
  /** Stands for bytes that the encoding lacks, so that an error can name their line. */
  public static final char UNDECODED = '\uFFFF';

  private UserText() {}

  /** In the encoding that a byte-order mark names, or else in the given one. */
  public static Reader reader(InputStream bytes, Charset unmarked) throws IOException {
    BOMInputStream marked = marked(bytes);
    return new InputStreamReader(
        marked,
        (marked.hasBOM() ? Charset.forName(marked.getBOMCharsetName()) : unmarked)
            .newDecoder()
            .onMalformedInput(CodingErrorAction.REPLACE)
            .onUnmappableCharacter(CodingErrorAction.REPLACE)
            .replaceWith(String.valueOf(UNDECODED)));
  }

  /** The same text as UTF-8 without a mark. UTF-8 passes through as it is, so skip stays cheap. */
  public static InputStream utf8(InputStream bytes) throws IOException {
    BOMInputStream marked = marked(bytes);
    return !marked.hasBOM() || marked.hasBOM(ByteOrderMark.UTF_8)
        ? marked
        : ReaderInputStream.builder()
            .setReader(new InputStreamReader(marked, marked.getBOMCharsetName()))
            .setCharset(UTF_8)
            .get();
  }

  private static BOMInputStream marked(InputStream bytes) throws IOException {
    return BOMInputStream.builder()
        .setInputStream(bytes)
        .setByteOrderMarks(
            ByteOrderMark.UTF_8,
            ByteOrderMark.UTF_16LE,
            ByteOrderMark.UTF_16BE,
            ByteOrderMark.UTF_32LE,
            ByteOrderMark.UTF_32BE)
        .get();
  }

  /** Refuses a line that was in another encoding. The place begins the sentence. */
  public static void checkDecoded(String line, String place) throws IOException {
    if (line.indexOf(UNDECODED) >= 0 || line.indexOf(0) >= 0) {
      throw new IOException(place + ": this is not UTF-8 text; save the file as UTF-8.");
    }
  }

  /** A whole file, with any line endings. */
  public static List<String> lines(InputStream bytes, Path file) throws IOException {
    BufferedReader text = new BufferedReader(reader(bytes, UTF_8));
    List<String> lines = new ArrayList<>();
    for (String line = text.readLine(); line != null; line = text.readLine()) {
      lines.add(line);
      checkDecoded(line, file + ", line " + lines.size());
    }
    return lines;
  }
}
