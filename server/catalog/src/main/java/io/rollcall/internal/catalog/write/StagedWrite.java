package io.rollcall.internal.catalog.write;

import io.rollcall.internal.catalog.Execution;
import io.rollcall.internal.catalog.Part;
import io.rollcall.internal.catalog.SaveMode;
import io.rollcall.internal.catalog.StoringEngine;
import io.rollcall.internal.catalog.TableDescriptor;
import io.rollcall.internal.catalog.TableName;
import io.rollcall.internal.catalog.TableWriter;
import io.rollcall.internal.catalog.lookup.Catalog;
import io.rollcall.internal.catalog.store.Debris;
import io.rollcall.internal.catalog.store.Store;
import io.rollcall.internal.catalog.store.StoredEntry;
import io.rollcall.internal.catalog.store.Transaction;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.RollcallException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One all-or-nothing write to a stored table, whatever its engine: note it in the journal, stage
 * and sync its parts, then publish them in one transaction. Closing it unpublished removes them.
 */
public final class StagedWrite implements AutoCloseable {
  private final Store store;
  private final Janitor janitor;
  private final SaveMode mode;
  private final boolean inserts;
  private final Execution execution;
  private final TableDescriptor table;
  private final Debris staged;
  private @Nullable TableWriter writer;
  private boolean mayBePublished;
  private boolean published;

  /**
   * @param asked as its engine has defined it; with its current parts only if it is appended to
   * @param inserts whether the table must go on existing, under whatever name
   */
  public StagedWrite(
      Catalog catalog, TableDescriptor asked, SaveMode mode, boolean inserts, Execution execution) {
    store = catalog.store();
    janitor = catalog.janitor();
    this.mode = mode;
    this.inserts = inserts;
    this.execution = execution;
    String id = Debris.newId();
    try {
      staged =
          store.change(
              change -> {
                String tableId = inserts ? asked.id() : idOf(asked, change);
                return change
                    .journal()
                    .add(
                        janitor.beginWrite(
                            id, asked.withIdentity(tableId, asked.name()).withParts(List.of())));
              });
    } catch (RuntimeException e) {
      janitor.endWrite(id, false);
      throw e;
    }
    table = staged.table().withParts(asked.storage().parts());
  }

  public static RollcallException exists(TableName name, boolean view) {
    return ErrorCode.ALREADY_EXISTS.error("%s %s already exists.", view ? "View" : "Table", name);
  }

  /**
   * Statements that create one table at the same time share its id, so that their parts can join.
   */
  private static String idOf(TableDescriptor asked, Transaction store) {
    Publication.checkSchema(store, asked.name());
    return store
        .find(asked.name())
        .map(StoredEntry::id)
        .or(
            () ->
                store.journal().debris().stream()
                    .filter(debris -> debris.stage() == Debris.Stage.STAGED)
                    .map(Debris::table)
                    .filter(other -> other.name().folded().equals(asked.name().folded()))
                    .map(TableDescriptor::id)
                    .filter(id -> store.findById(id).isEmpty())
                    .findFirst())
        .orElseGet(() -> store.findById(asked.id()).isEmpty() ? asked.id() : Store.newId());
  }

  /** Not for a table that is declared over existing files. */
  public TableWriter open(StoringEngine engine) {
    writer = engine.begin(table, staged.id(), execution);
    return writer;
  }

  /** False if the name has been taken meanwhile, and the save mode is to ignore that. */
  public boolean publish() {
    List<Part> parts = writer == null ? List.of() : writer.finish();
    closeWriter();
    Publication publication =
        new Publication(mode, inserts, table.withParts(parts), execution.missingNodes());
    Optional<List<Debris>> replaced =
        store.change(
            change -> {
              Optional<List<Debris>> outcome = publication.apply(change);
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
