package io.rollcall.internal.catalog.write;

import static java.util.Objects.requireNonNullElse;

import io.rollcall.internal.catalog.Part;
import io.rollcall.internal.catalog.TableDescriptor;
import io.rollcall.internal.catalog.store.Debris;
import io.rollcall.internal.catalog.store.Transaction;
import io.rollcall.internal.protocol.ErrorCode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Puts new parts in the place of those whose rows they hold. It yields to every other write that
 * wants one of them, so that no statement fails for the sake of upkeep.
 *
 * @param table lists the parts to replace
 * @param trims whether it leaves out expired rows, and so is of use without making fewer parts
 */
record Merge(TableDescriptor table, boolean trims) implements Publication {
  @Override
  public TableDescriptor begin(Transaction store) {
    current(store, 0);
    return table;
  }

  @Override
  public Optional<List<Debris>> apply(Transaction store, TableDescriptor written) {
    TableDescriptor current = current(store, 1);
    List<Part> old = table.storage().parts();
    if (!trims && written.storage().rows() != table.storage().rows()) {
      throw ErrorCode.STORAGE_FAILURE.error(
          "Its parts gave %,d rows, and should hold %,d.",
          written.storage().rows(), table.storage().rows());
    }
    if (!trims && written.storage().parts().size() >= old.size()) {
      return Optional.empty();
    }
    List<Part> fresh = Versions.appended(current.withParts(List.of()), written).storage().parts();
    store.put(current.withParts(inPlace(current.storage().parts(), fresh)));
    return Optional.of(List.of(store.journal().add(Debris.retired(table))));
  }

  private TableDescriptor current(Transaction store, int ownClaims) {
    List<Part> old = table.storage().parts();
    return store
        .table(table.id())
        .filter(now -> Versions.lists(now, old) && Versions.fit(now, table))
        .filter(
            now -> store.journal().claimsOn(old) <= ownClaims && !store.jobs().isPaused(now.id()))
        .orElseThrow(() -> new OutdatedPlan(table.name()));
  }

  /** Rows stay in the order of their writes, within each partition and bucket. */
  private List<Part> inPlace(List<Part> listed, List<Part> fresh) {
    Set<String> replaced =
        table.storage().parts().stream().map(Part::name).collect(Collectors.toSet());
    Map<List<Object>, List<Part>> waiting =
        fresh.stream()
            .collect(
                Collectors.groupingBy(Merge::placeOf, LinkedHashMap::new, Collectors.toList()));
    List<Part> parts = new ArrayList<>();
    for (Part part : listed) {
      parts.addAll(
          replaced.contains(part.name())
              ? requireNonNullElse(waiting.remove(placeOf(part)), List.of())
              : List.of(part));
    }
    waiting.values().forEach(parts::addAll);
    return parts;
  }

  private static List<Object> placeOf(Part part) {
    return List.of(part.partition(), part.bucket());
  }
}
