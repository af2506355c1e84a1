package io.rollcall.internal.engines.files.csv;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import de.siegmar.fastcsv.reader.AbstractBaseCsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import io.rollcall.internal.engines.text.UserText;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.Names;
import io.rollcall.internal.protocol.RollcallException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;

/** Splits text into records, and leaves out the empty ones. */
final class Records implements AutoCloseable {

  private final Path file;
  private final Collector collector;
  private final CsvReader<Row> parser;
  private final Iterator<Row> rows;
  private final Map<Integer, Long> firstEmptyByWidth = new HashMap<>();
  private boolean begun;
  private int keptWidth;

  /** How a file separates and quotes its fields. Trimming allows blanks around quotes. */
  record Syntax(char delimiter, char quote, boolean trim) {}

  @SuppressWarnings("removal") // nothing else gets a sample past a title such as "Big" orders
  private Records(Path file, Reader text, Syntax syntax, long linesBefore, boolean strict) {
    this.file = file;
    collector = new Collector(linesBefore);
    parser =
        CsvReader.builder()
            .fieldSeparator(syntax.delimiter())
            .quoteCharacter(syntax.quote())
            .commentCharacter('\0')
            .skipEmptyLines(false)
            .allowUnclosedQuote(!strict)
            .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
            .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
            .trimWhitespacesAroundQuotes(syntax.trim())
            .allowExtraCharsAfterClosingQuote(!strict && !syntax.trim())
            .build(collector, text);
    rows = parser.iterator();
  }

  /** The records after the first lines. */
  static Records open(Path file, Charset encoding, Syntax syntax, long skip) throws IOException {
    BufferedReader text = new BufferedReader(decode(file, encoding));
    try {
      for (long line = 0; line < skip; line++) {
        text.readLine();
      }
      return new Records(file, text, syntax, skip, true);
    } catch (IOException | RuntimeException e) {
      text.close();
      throw e;
    }
  }

  /** The first records of a file's beginning, as far as this syntax makes sense of it. */
  static List<Row> sample(Path file, String start, Syntax syntax, long linesBefore, int most) {
    List<Row> sample = new ArrayList<>();
    try (Records records = new Records(file, new StringReader(start), syntax, linesBefore, false)) {
      for (Row row = records.next(); row != null && sample.size() < most; row = records.next()) {
        sample.add(row);
      }
      return sample;
    } catch (RollcallException reportedWhenTheFileIsRead) {
      return sample;
    }
  }

  static Reader decode(Path file, Charset encoding) throws IOException {
    InputStream bytes = Files.newInputStream(file);
    try {
      boolean packed = Names.fold(file.toString()).endsWith(".gz");
      return UserText.reader(packed ? new GZIPInputStream(bytes) : bytes, encoding);
    } catch (IOException e) {
      bytes.close();
      throw e;
    }
  }

  void keepEmpty(int width) {
    keptWidth = width;
  }

  /** The line of the first record of that width that was left out. */
  Optional<Long> firstEmpty(int width) {
    return Optional.ofNullable(firstEmptyByWidth.get(width));
  }

  @Nullable Row next() {
    try {
      while (rows.hasNext()) {
        Row row = rows.next();
        if (!row.isEmpty() || row.width() == keptWidth) {
          begun = true;
          return row;
        } else if (begun) {
          firstEmptyByWidth.putIfAbsent(row.width(), row.line());
        }
      }
      return null;
    } catch (CsvParseException e) {
      if (String.valueOf(Throwables.getRootCause(e).getMessage()).startsWith("Unclosed")) {
        throw new Place(file, collector.line())
            .error("a quote is opened and never closed")
            .causedBy(e);
      }
      boolean strayQuote =
          String.valueOf(Throwables.getRootCause(e).getMessage()).contains("closing quote");
      throw new Place(file, collector.line())
          .error(
              strayQuote
                  ? "a field goes on after its closing quote; a quote inside a field must be doubled"
                  : "the row is too long to read; is a quote left open?")
          .causedBy(e);
    } catch (UncheckedIOException e) {
      throw unreadable(file, requireNonNull(e.getCause()));
    }
  }

  static RollcallException unreadable(Path file, IOException cause) {
    return ErrorCode.STORAGE_FAILURE
        .error("File %s cannot be read: %s.", file, cause)
        .causedBy(cause);
  }

  @Override
  public void close() {
    try {
      parser.close();
    } catch (IOException e) {
      throw unreadable(file, e);
    }
  }

  private static final class Collector extends AbstractBaseCsvCallbackHandler<Row> {
    private static final int MAX_FIELDS = 16_384;

    private final long linesBefore;
    private List<String> fields = new ArrayList<>();
    private BitSet quoted = new BitSet();

    Collector(long linesBefore) {
      this.linesBefore = linesBefore;
    }

    long line() {
      return linesBefore + getStartingLineNumber();
    }

    @Override
    protected void handleBegin(long line) {
      fields = new ArrayList<>(fields.size());
      quoted = new BitSet();
    }

    @Override
    protected void handleField(int index, char[] text, int offset, int length, boolean inQuotes) {
      if (index == MAX_FIELDS) {
        throw new CsvParseException("too many fields");
      }
      fields.add(new String(text, offset, length));
      quoted.set(index, inQuotes);
    }

    @Override
    protected Row buildRecord() {
      return new Row(line(), fields.isEmpty() ? List.of("") : fields, quoted);
    }
  }
}
