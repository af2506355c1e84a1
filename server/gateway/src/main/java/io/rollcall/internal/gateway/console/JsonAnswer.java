package io.rollcall.internal.gateway.console;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.rollcall.internal.executor.expression.ValueText;
import io.rollcall.internal.gateway.connections.FrameEncoder;
import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.Kind;
import io.rollcall.internal.protocol.MemoryBudget;
import io.rollcall.internal.protocol.Vector;
import io.rollcall.internal.sql.ResultColumn;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;

/** A result's rows as JSON. Each value is its text, since JavaScript's numbers would round ours. */
final class JsonAnswer implements FrameEncoder<Boolean>, AutoCloseable {
  static final int MAX_ROWS = 10_000;
  private static final int MAX_BYTES = 16 << 20;

  /** The buffer doubles as it grows, and is copied once. */
  private static final int COPIES = 3;

  /** Is never refused, so that one can still look at a server whose budget is spent. */
  private static final int FREE_BYTES = 256 << 10;

  private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
  private final JsonGenerator json;
  private final ZoneId zone;
  private final MemoryBudget.Reservation memory;
  private int rows;
  private boolean more;

  JsonAnswer(ObjectMapper mapper, ZoneId zone, MemoryBudget budget) throws IOException {
    this.zone = zone;
    json = mapper.createGenerator(bytes);
    json.writeStartObject();
    json.writeArrayFieldStart("rows");
    memory = budget.reserve("The console's answer");
  }

  /** Whether rows have been left out, so that no further ones are of use. */
  boolean isFull() {
    return more;
  }

  @Override
  public int bytesPerCell() {
    return 32;
  }

  @Override
  public int bytesPerCharacter() {
    return 6;
  }

  @Override
  public void add(Batch batch) {
    try {
      for (int i = 0; i < batch.count() && !more; i++) {
        more =
            rows++ == MAX_ROWS
                || bytes.size() > MAX_BYTES
                || !memory.tryResize(Math.max(0, (long) COPIES * bytes.size() - FREE_BYTES));
        if (!more) {
          addRow(batch, batch.rows()[i]);
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public Boolean finish() {
    return more;
  }

  /** The whole reply, with these fields beside the rows. */
  byte[] toBytes(List<ResultColumn> columns, Map<String, Object> fields) throws IOException {
    json.writeEndArray();
    json.writeBooleanField("more", more);
    json.writeObjectField("columns", columns.stream().map(JsonAnswer::describe).toList());
    for (Map.Entry<String, Object> field : fields.entrySet()) {
      json.writeObjectField(field.getKey(), field.getValue());
    }
    json.close();
    return bytes.toByteArray();
  }

  @Override
  public void close() {
    memory.close();
  }

  private void addRow(Batch batch, int row) throws IOException {
    json.writeStartArray();
    for (int c = 0; c < batch.width(); c++) {
      Vector column = batch.column(c);
      json.writeString(column.isNull(row) ? null : ValueText.format(column, row, zone));
    }
    json.writeEndArray();
  }

  private static Map<String, String> describe(ResultColumn column) {
    Kind kind = column.type().kind();
    String sort =
        kind.isNumeric() ? "number" : kind == Kind.TIMESTAMP || kind == Kind.DATE ? "time" : "text";
    return Map.of("name", column.label(), "type", column.type().sqlName(), "sort", sort);
  }
}
