package io.rollcall.internal.engines.files;

import static java.util.Objects.requireNonNull;

import io.rollcall.internal.engines.jdbc.DuckDbSelect;
import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.BatchSource;
import io.rollcall.internal.protocol.MemoryBudget;
import io.rollcall.internal.protocol.Vector;
import java.sql.ResultSet;
import org.jspecify.annotations.Nullable;

/** The rows of a SELECT, which starts on the first call and is streamed. */
final class DuckRead implements BatchSource {
  private final FileScan scan;
  private final DuckDbSelect select;
  private final Vector[] columns;
  private final MemoryBudget.Reservation memory;
  private @Nullable DuckSession session;
  private @Nullable ResultSet rows;
  private boolean closed;

  DuckRead(FileScan scan, DuckDbSelect select) {
    this.scan = scan;
    this.select = select;
    columns = select.types().stream().map(type -> Vector.of(type, 0)).toArray(Vector[]::new);
    memory = scan.execution().budget().reserve("Reading " + scan.table().name());
  }

  @Override
  public @Nullable Batch next() {
    if (closed) {
      return null;
    }
    if (session == null) {
      session = scan.duck().open(Failures.reading(scan.table()), scan.execution());
      rows = session.query(select.sql(), select::bind);
    }
    Batch batch = session.call(() -> select.fetch(requireNonNull(rows), columns));
    if (batch.count() == 0) {
      close();
      return null;
    }
    memory.resize(batch.bytes());
    return batch;
  }

  @Override
  public void close() {
    closed = true;
    memory.close();
    if (session != null) {
      session.close();
    }
  }
}
