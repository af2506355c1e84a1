package io.rollcall.internal.catalog.write;

import io.rollcall.internal.catalog.Definition;
import io.rollcall.internal.catalog.MissingNodes;
import io.rollcall.internal.catalog.Part;
import io.rollcall.internal.catalog.SaveMode;
import io.rollcall.internal.catalog.TableDescriptor;
import io.rollcall.internal.catalog.Timeline;
import io.rollcall.internal.catalog.store.Debris;
import io.rollcall.internal.catalog.store.Store;
import io.rollcall.internal.catalog.store.StoredEntry;
import io.rollcall.internal.catalog.store.Transaction;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.RollcallException;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What CREATE TABLE or INSERT does to a stored table.
 *
 * @param table as its engine has defined it
 * @param inserts whether the write is meant for the table with that id, under whatever name
 * @param read the version of that table which a replacement has read; rows added since then stay
 * @param missingNodes those that the written rows lack, once all are written
 */
public record Save(
    TableDescriptor table,
    SaveMode mode,
    boolean inserts,
    @Nullable TableDescriptor read,
    Supplier<Set<String>> missingNodes)
    implements Publication {
  @Override
  public TableDescriptor begin(Transaction store) {
    return table
        .withIdentity(inserts ? table.id() : idIn(store), table.name())
        .withParts(read == null ? List.of() : read.storage().parts());
  }

  /** Statements that create one table at the same time share its id, so their parts can join. */
  private String idIn(Transaction store) {
    checkSchema(store);
    return store
        .find(table.name())
        .map(StoredEntry::id)
        .or(
            () ->
                store.journal().debris().stream()
                    .filter(debris -> debris.stage() == Debris.Stage.STAGED)
                    .map(Debris::table)
                    .filter(other -> other.name().folded().equals(table.name().folded()))
                    .map(TableDescriptor::id)
                    .filter(id -> store.findById(id).isEmpty())
                    .findFirst())
        .orElseGet(() -> store.findById(table.id()).isEmpty() ? table.id() : Store.newId());
  }

  @Override
  public Optional<List<Debris>> apply(Transaction store, TableDescriptor written) {
    Optional<StoredEntry> entry =
        inserts ? store.findById(written.id()) : store.find(written.name());
    if (entry.isEmpty()) {
      create(store, written);
      return Optional.of(List.of());
    }
    if (mode == SaveMode.IGNORE) {
      return Optional.empty();
    }
    if (mode == SaveMode.ERROR_IF_EXISTS || entry.get().view()) {
      throw StagedWrite.exists(entry.get().name(), entry.get().view());
    }
    if (!entry.get().id().equals(written.id()) && store.findById(written.id()).isPresent()) {
      throw changed("renamed");
    }
    Definition old = store.read(entry.get());
    if (mode == SaveMode.APPEND) {
      TableDescriptor current = alike(old, written);
      store.put(noted(Versions.appended(current, written), MissingNodes.of(current.storage())));
      return Optional.of(List.of());
    }
    return Optional.of(replace(store, entry.get(), old, written));
  }

  private void create(Transaction store, TableDescriptor written) {
    if (inserts || read != null || store.findById(written.id()).isPresent()) {
      throw changed(store.findById(written.id()).isPresent() ? "renamed" : "dropped");
    }
    checkSchema(store);
    store.add(asCreated(written, Set.of()));
  }

  private List<Debris> replace(
      Transaction store, StoredEntry entry, Definition old, TableDescriptor written) {
    List<Part> kept = addedSinceRead(old);
    // A new definition never counts as the old one with columns added, even if neither has a
    // lineage.
    TableDescriptor judged = inserts ? written : Versions.renewed(written);
    Set<String> lacking = kept.isEmpty() ? Set.of() : MissingNodes.of(alike(old, judged).storage());
    if (inserts) {
      TableDescriptor current = alike(old, written);
      TableDescriptor next = Versions.appended(current.withParts(List.of()), written);
      store.put(overwritten(Versions.renewed(Versions.plus(next, kept)), current, lacking));
    } else {
      store.remove(entry.id());
      store.add(asCreated(Versions.plus(written, kept), lacking));
    }
    return old instanceof TableDescriptor replaced
        ? List.of(store.journal().add(debrisOf(Versions.without(replaced, kept), written)))
        : List.of();
  }

  /** Replacing these too would lose rows that the statement never saw. */
  private List<Part> addedSinceRead(Definition old) {
    if (read == null) {
      return List.of();
    }
    if (!(old instanceof TableDescriptor current)
        || !current.id().equals(read.id())
        || !current.storage().lineage().equals(read.storage().lineage())) {
      throw changed("replaced");
    }
    if (!Versions.lists(current, read.storage().parts())) {
      // Compaction or retention came between this statement's planning and its claim.
      throw new OutdatedPlan(table.name());
    }
    return Versions.without(current, read.storage().parts()).storage().parts();
  }

  private TableDescriptor alike(Definition old, TableDescriptor written) {
    if (old instanceof TableDescriptor current && Versions.fit(current, written)) {
      return current;
    }
    throw changed(inserts || mode == SaveMode.APPEND ? "replaced" : "written to");
  }

  private static Debris debrisOf(TableDescriptor old, TableDescriptor written) {
    String location = old.storage().location();
    boolean stays =
        old.id().equals(written.id())
            && Objects.equals(location, written.storage().location())
            && (location != null || old.engine().equals(written.engine()))
            && !written.storage().readOnly();
    return stays ? Debris.retired(old) : Debris.dropped(old);
  }

  /** Gaps go with the rows, or stay as they are if those come from the table itself. */
  private TableDescriptor overwritten(
      TableDescriptor next, TableDescriptor old, Set<String> lacking) {
    Timeline timeline = old.storage().timeline();
    if (timeline == null || read == null) {
      return noted(
          next.withTimeline(timeline == null ? null : timeline.withGaps(List.of())), lacking);
    }
    Set<String> nodes = new HashSet<>(missingNodes.get());
    timeline.gaps().forEach(gap -> nodes.remove(gap.node()));
    nodes.addAll(MissingNodes.of(old.storage()));
    return next.withStorage(MissingNodes.set(next.storage(), nodes));
  }

  private TableDescriptor asCreated(TableDescriptor written, Set<String> lacking) {
    TableDescriptor created = Versions.renewed(written);
    Set<String> nodes = new HashSet<>(lacking);
    nodes.addAll(MissingNodes.of(written.storage()));
    return MissingNodes.areWaived(written.storage())
        ? created.withStorage(MissingNodes.set(created.storage(), lacking))
        : noted(created, nodes);
  }

  /** The version lacks these nodes, and those that the statement's own answer lacked. */
  private TableDescriptor noted(TableDescriptor version, Set<String> lacking) {
    Set<String> nodes = new HashSet<>(lacking);
    nodes.addAll(missingNodes.get());
    return version.withStorage(MissingNodes.set(version.storage(), nodes));
  }

  private void checkSchema(Transaction store) {
    if (store.findSchema(table.name().schema()).isEmpty()) {
      throw ErrorCode.UNKNOWN_NAME.error("There is no schema '%s'.", table.name().schema());
    }
  }

  private RollcallException changed(String how) {
    return ErrorCode.CONCURRENT_CHANGE.error(
        "Table %s was %s while the statement ran, so nothing was written; run it again.",
        table.name(), how);
  }
}
