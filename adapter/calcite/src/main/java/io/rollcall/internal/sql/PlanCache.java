package io.rollcall.internal.sql;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.rollcall.internal.catalog.Catalog;
import io.rollcall.internal.catalog.CatalogView;
import io.rollcall.internal.catalog.Definition;
import io.rollcall.internal.catalog.SchemaName;
import io.rollcall.internal.catalog.Snapshot;
import io.rollcall.internal.catalog.TableDescriptor;
import io.rollcall.internal.catalog.TableName;
import io.rollcall.internal.catalog.ViewDefinition;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.TableFilter;
import io.rollcall.internal.sql.plan.Plan;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Plans by statement. One is used again only while all that it was made from is unchanged. */
final class PlanCache {
  /** In characters of SQL, with an allowance for each plan, since a plan grows with its text. */
  private static final int CAPACITY = 500_000;

  private static final int PLAN_ALLOWANCE = 400;

  private final Cache<Key, Entry> plans =
      Caffeine.newBuilder()
          .executor(Runnable::run)
          .maximumWeight(CAPACITY)
          .<Key, Entry>weigher((key, entry) -> key.sql.length() + entry.viewText + PLAN_ALLOWANCE)
          .build();

  /** All that a plan depends on but its tables. */
  record Key(
      String sql,
      SchemaName path,
      TableFilter rules,
      boolean pushDown,
      long maxRows,
      int parameterCount,
      Map<Integer, DataType> parameterTypes) {}

  /** The rounds are the names to resolve again, in the order of {@link #rounds}. */
  private record Entry(
      Plan plan,
      Snapshot snapshot,
      List<List<TableName>> rounds,
      Map<TableName, Integer> magnitudes,
      int viewText) {}

  @Nullable Plan find(Key key, Catalog catalog, CatalogView visible) {
    Entry entry = plans.getIfPresent(key);
    if (entry == null) {
      return null;
    }
    for (List<TableName> round : entry.rounds) {
      if (!unchanged(round, entry.snapshot, visible.resolve(round))) {
        return null;
      }
    }
    return magnitudes(entry.snapshot, catalog).equals(entry.magnitudes) ? entry.plan : null;
  }

  void put(Key key, Snapshot snapshot, Plan plan, Catalog catalog) {
    int viewText =
        snapshot.definitions().values().stream()
            .mapToInt(each -> each instanceof ViewDefinition view ? view.sql().length() : 0)
            .sum();
    plans.put(
        key,
        new Entry(
            plan,
            snapshot,
            rounds(snapshot, viewText > 0),
            magnitudes(snapshot, catalog),
            viewText));
  }

  /** A view may no longer read the source that is down, so views are looked at before sources. */
  private static List<List<TableName>> rounds(Snapshot snapshot, boolean hasViews) {
    List<TableName> first = new ArrayList<>();
    List<TableName> second = new ArrayList<>();
    for (Definition definition : snapshot.definitions().values()) {
      TableName name = definition.name();
      (hasViews && !name.schemaName().isOwn() ? second : first).add(name);
    }
    return second.isEmpty() ? List.of(first) : List.of(first, second);
  }

  /** Throws if only a failure stands in the way: planning afresh would wait for it once more. */
  private static boolean unchanged(List<TableName> names, Snapshot before, Snapshot now) {
    if (now.definitions().size() != names.size()) {
      return false;
    }
    Definition.Unreadable failed = null;
    for (Map.Entry<TableName, Definition> each : now.definitions().entrySet()) {
      if (each.getValue() instanceof Definition.Unreadable unreadable) {
        failed = unreadable;
      } else if (!each.getValue().equals(before.definitions().get(each.getKey()))) {
        return false;
      }
    }
    if (failed != null) {
      throw failed.failure();
    }
    return true;
  }

  /** A join that was planned while a table was empty must not go on holding that table. */
  private static Map<TableName, Integer> magnitudes(Snapshot snapshot, Catalog catalog) {
    Map<TableName, Integer> magnitudes = new HashMap<>();
    snapshot
        .definitions()
        .forEach(
            (name, definition) -> {
              if (definition instanceof TableDescriptor table) {
                long rows = catalog.engineOf(table).estimateRows(table);
                magnitudes.put(name, Long.numberOfLeadingZeros(rows) / 2);
              }
            });
    return magnitudes;
  }
}
