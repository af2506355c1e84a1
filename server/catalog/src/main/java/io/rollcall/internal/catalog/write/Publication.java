package io.rollcall.internal.catalog.write;

import io.rollcall.internal.catalog.Definition;
import io.rollcall.internal.catalog.Part;
import io.rollcall.internal.catalog.SaveMode;
import io.rollcall.internal.catalog.TableDescriptor;
import io.rollcall.internal.catalog.TableName;
import io.rollcall.internal.catalog.store.Debris;
import io.rollcall.internal.catalog.store.StoredEntry;
import io.rollcall.internal.catalog.store.Transaction;
import io.rollcall.internal.protocol.Column;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.RollcallException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/**
 * The one transaction in which a write takes effect, judged against the store as it is by then.
 *
 * @param inserts whether the write is meant for the table with that id, under whatever name
 */
record Publication(
    SaveMode mode, boolean inserts, TableDescriptor written, Set<String> missingNodes) {
  static final String MISSING_NODES = "missing_nodes";

  /** Gives the debris that this makes; empty if another table has come to hold the name. */
  Optional<List<Debris>> apply(Transaction store) {
    Optional<StoredEntry> entry =
        inserts ? store.findById(written.id()) : store.find(written.name());
    if (entry.isEmpty()) {
      if (inserts || store.findById(written.id()).isPresent()) {
        throw changed(inserts ? "dropped" : "renamed");
      }
      checkSchema(store, written.name());
      store.add(noted(written));
      return Optional.of(List.of());
    }
    if (mode == SaveMode.IGNORE) {
      return Optional.empty();
    }
    if (mode == SaveMode.ERROR_IF_EXISTS || entry.get().view()) {
      throw StagedWrite.exists(entry.get().name(), entry.get().view());
    }
    Definition old = store.read(entry.get());
    store.remove(entry.get().id());
    if (store.findById(written.id()).isPresent()) {
      throw changed("renamed");
    }
    store.add(noted(mode == SaveMode.APPEND || inserts ? nextVersion(old) : written));
    return Optional.of(
        mode == SaveMode.OVERWRITE && old instanceof TableDescriptor table
            ? List.of(store.journal().add(debrisOf(table)))
            : List.of());
  }

  static void checkSchema(Transaction store, TableName name) {
    if (store.findSchema(name.schema()).isEmpty()) {
      throw ErrorCode.UNKNOWN_NAME.error("There is no schema '%s'.", name.schema());
    }
  }

  private TableDescriptor nextVersion(Definition current) {
    if (!(current instanceof TableDescriptor old) || !layout(old).equals(layout(written))) {
      throw changed("replaced");
    }
    List<Part> parts = new ArrayList<>();
    Map<String, String> properties = new HashMap<>(old.storage().properties());
    if (mode == SaveMode.APPEND) {
      parts.addAll(old.storage().parts());
    } else {
      properties.remove(MISSING_NODES);
    }
    parts.addAll(written.storage().parts());
    return old.withStorage(old.storage().withParts(parts).withProperties(properties));
  }

  /** All that parts must agree in to belong to one table. */
  private static List<Object> layout(TableDescriptor table) {
    return List.of(
        table.id(),
        table.engine(),
        table.columns().stream().map(column -> new Column(column.name(), column.type())).toList(),
        table.options(),
        table.storage().withParts(List.of()).withProperties(Map.of()));
  }

  private Debris debrisOf(TableDescriptor old) {
    String location = old.storage().location();
    boolean stays =
        old.id().equals(written.id())
            && Objects.equals(location, written.storage().location())
            && (location != null || old.engine().equals(written.engine()))
            && !written.storage().readOnly();
    return stays ? Debris.retired(old) : Debris.dropped(old);
  }

  private TableDescriptor noted(TableDescriptor table) {
    if (missingNodes.isEmpty()) {
      return table;
    }
    Map<String, String> properties = new HashMap<>(table.storage().properties());
    Set<String> nodes = new TreeSet<>(missingNodes);
    Pattern.compile(", ")
        .splitAsStream(properties.getOrDefault(MISSING_NODES, ""))
        .filter(id -> !id.isEmpty())
        .forEach(nodes::add);
    properties.put(MISSING_NODES, String.join(", ", nodes));
    return table.withStorage(table.storage().withProperties(properties));
  }

  private RollcallException changed(String how) {
    return ErrorCode.CONCURRENT_CHANGE.error(
        "Table %s was %s while the statement ran, so nothing was written; run it again.",
        written.name(), how);
  }
}
