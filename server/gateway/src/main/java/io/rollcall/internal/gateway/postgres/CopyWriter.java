package io.rollcall.internal.gateway.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.rollcall.internal.engines.text.FormulaGuard;
import io.rollcall.internal.executor.time.Zone;
import io.rollcall.internal.gateway.connections.FrameEncoder;
import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.Vector;
import java.nio.charset.StandardCharsets;
import java.time.ZoneId;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Frames as the CopyData messages of COPY TO, a row in each. It serves all frames of one COPY. */
final class CopyWriter implements FrameEncoder<ByteBuf> {
  private static final char COPY_DATA = 'd';
  private static final byte[] SIGNATURE =
      "PGCOPY\n\377\r\n\0".getBytes(StandardCharsets.ISO_8859_1);
  private static final String CONTROLS = "\b\f\n\r\t\013";

  private final CopyFormat format;
  private final List<String> labels;
  private final ZoneId zone;
  private final boolean[] forced;
  private ByteBuf out = Unpooled.buffer();
  private boolean begun;
  private long escaped;

  CopyWriter(CopyFormat format, List<String> labels, ZoneId zone) {
    this.format = format;
    this.labels = labels;
    this.zone = zone;
    forced = new boolean[labels.size()];
    for (int c = 0; c < forced.length; c++) {
      forced[c] =
          format.forceQuoted().contains("*")
              || format.forceQuoted().stream().anyMatch(labels.get(c)::equalsIgnoreCase);
    }
  }

  ByteBuf header() {
    if (format.header() && !format.binary()) {
      line(c -> guarded(labels.get(c)), new boolean[labels.size()]);
    }
    return finish();
  }

  ByteBuf trailer() {
    if (format.binary()) {
      int length = Replies.begin(out, COPY_DATA);
      Replies.end(sign().writeShort(-1), length);
    }
    return finish();
  }

  @Override
  public int bytesPerCell() {
    return RowWriter.BYTES_PER_CELL;
  }

  @Override
  public int bytesPerCharacter() {
    return 2 * RowWriter.BYTES_PER_CHARACTER;
  }

  @Override
  public void add(Batch batch) {
    if (format.binary()) {
      addBinary(batch);
      return;
    }
    Zone rules = Zone.of(zone);
    for (int i = 0; i < batch.count(); i++) {
      int row = batch.rows()[i];
      line(c -> cell(batch.column(c), row, rules), forced);
    }
  }

  private @Nullable String cell(Vector column, int row, Zone rules) {
    if (column.isNull(row)) {
      return null;
    }
    String text = ValueWriter.textOf(column, row, rules);
    return column.type().isText() ? guarded(text) : text;
  }

  private String guarded(String text) {
    String safe = format.escapesFormulas() ? FormulaGuard.add(text) : text;
    escaped += safe.length() - text.length();
    return safe;
  }

  /** How many texts have got an apostrophe. */
  long escaped() {
    return escaped;
  }

  @Override
  public ByteBuf finish() {
    ByteBuf full = out;
    out = Unpooled.buffer();
    return full;
  }

  /** Clients expect the signature and the first row in one message. */
  private void addBinary(Batch batch) {
    int first = begun ? 0 : 1;
    if (!begun) {
      ByteBuf row = Unpooled.buffer();
      RowWriter.write(batch.slice(0, 1), COPY_DATA, Formats.BINARY, zone, row);
      int length = Replies.begin(out, COPY_DATA);
      Replies.end(sign().writeBytes(row.skipBytes(1 + Integer.BYTES)), length);
    }
    RowWriter.write(batch.slice(first, batch.count()), COPY_DATA, Formats.BINARY, zone, out);
  }

  /** The signature, no flags and no extension, unless they have been written. */
  private ByteBuf sign() {
    if (!begun) {
      begun = true;
      out.writeBytes(SIGNATURE).writeInt(0).writeInt(0);
    }
    return out;
  }

  private void line(IntFunction<@Nullable String> values, boolean[] quoted) {
    StringBuilder line = new StringBuilder();
    for (int c = 0; c < labels.size(); c++) {
      String value = values.apply(c);
      if (value == null) {
        line.append(format.nullText());
      } else if (format.csv()) {
        appendCsv(value, quoted[c], line);
      } else {
        appendEscaped(value, line);
      }
      line.append(c + 1 < labels.size() ? format.delimiter() : '\n');
    }
    int length = Replies.begin(out, COPY_DATA);
    Replies.end(out.writeBytes(line.toString().getBytes(UTF_8)), length);
  }

  private void appendCsv(String value, boolean always, StringBuilder line) {
    boolean quoted =
        always
            || value.equals(format.nullText())
            || value.equals("\\.")
            || value
                .chars()
                .anyMatch(
                    c -> c == format.delimiter() || c == format.quote() || c == '\n' || c == '\r');
    if (!quoted) {
      line.append(value);
      return;
    }
    line.append(format.quote());
    for (int i = 0; i < value.length(); i++) {
      char next = value.charAt(i);
      if (next == format.quote() || next == format.escape()) {
        line.append(format.escape());
      }
      line.append(next);
    }
    line.append(format.quote());
  }

  private void appendEscaped(String value, StringBuilder line) {
    for (int i = 0; i < value.length(); i++) {
      char next = value.charAt(i);
      int control = CONTROLS.indexOf(next);
      if (control >= 0 || next == '\\' || next == format.delimiter()) {
        line.append('\\');
      }
      line.append(control >= 0 ? "bfnrtv".charAt(control) : next);
    }
  }
}
