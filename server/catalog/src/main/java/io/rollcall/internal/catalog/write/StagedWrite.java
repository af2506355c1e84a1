package io.rollcall.internal.catalog.write;

import io.rollcall.internal.catalog.Execution;
import io.rollcall.internal.catalog.Part;
import io.rollcall.internal.catalog.StoringEngine;
import io.rollcall.internal.catalog.TableDescriptor;
import io.rollcall.internal.catalog.TableName;
import io.rollcall.internal.catalog.TableWriter;
import io.rollcall.internal.catalog.store.Debris;
import io.rollcall.internal.catalog.store.Store;
import io.rollcall.internal.protocol.BatchSource;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.RollcallException;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One all-or-nothing write to a stored table, whatever its engine: note it in the journal, stage
 * and sync its parts, then publish them in one transaction. Closing it unpublished removes them.
 */
public final class StagedWrite implements AutoCloseable {
  private final Store store;
  private final Janitor janitor;
  private final Publication publication;
  private final Execution execution;
  private final TableDescriptor table;
  private final Debris staged;
  private @Nullable TableWriter writer;
  private boolean mayBePublished;
  private boolean published;

  /**
   * @param beside the parts that the table has, if the new ones are to join them
   */
  public StagedWrite(
      Janitor janitor, Publication publication, List<Part> beside, Execution execution) {
    store = janitor.store();
    this.janitor = janitor;
    this.publication = publication;
    this.execution = execution;
    String id = Debris.newId();
    try {
      staged =
          store.change(
              change -> change.journal().add(janitor.beginWrite(id, publication.begin(change))));
    } catch (RuntimeException e) {
      janitor.endWrite(id, false);
      throw e;
    }
    table = staged.table().withParts(beside);
  }

  public static RollcallException exists(TableName name, boolean view) {
    return ErrorCode.ALREADY_EXISTS.error("%s %s already exists.", view ? "View" : "Table", name);
  }

  /** Stages all the rows, closes them, and counts them. Not for a table over existing files. */
  public long write(StoringEngine engine, Supplier<BatchSource> rows) {
    writer = SpanWriter.around(engine.begin(table, staged.id(), execution), table);
    return writer.writeAll(rows.get(), execution.cancellation());
  }

  /** False if the publication has found that the write is to have no effect. */
  public boolean publish() {
    List<Part> parts = writer == null ? List.of() : writer.finish();
    closeWriter();
    Optional<List<Debris>> replaced =
        store.change(
            change -> {
              Optional<List<Debris>> outcome = publication.apply(change, table.withParts(parts));
              if (outcome.isPresent() && !change.journal().claim(staged.id())) {
                throw ErrorCode.CONCURRENT_CHANGE.error(
                    "Other servers took this one for dead and swept its write to %s; run it again.",
                    table.name());
              }
              execution.cancellation().check();
              mayBePublished = outcome.isPresent();
              return outcome;
            });
    published = replaced.isPresent();
    if (published) {
      janitor.published(table.id());
    }
    janitor.sweepNow(replaced.orElse(List.of()), execution::warn);
    return published;
  }

  /** After a commit that failed, only the journal can tell whether the parts are debris. */
  @Override
  public void close() {
    try {
      closeWriter();
    } finally {
      if (!mayBePublished) {
        janitor.remove(staged, execution::warn);
      }
      janitor.endWrite(staged.id(), published);
    }
  }

  private void closeWriter() {
    TableWriter open = writer;
    writer = null;
    if (open != null) {
      open.close();
    }
  }
}
