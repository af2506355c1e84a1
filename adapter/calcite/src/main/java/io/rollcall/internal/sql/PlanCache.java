package io.rollcall.internal.sql;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.rollcall.internal.catalog.Catalog;
import io.rollcall.internal.catalog.Snapshot;
import io.rollcall.internal.catalog.TableName;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.sql.plan.Plan;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Plans by statement. One is used again only while all that it was made from is unchanged. */
final class PlanCache {
  /** In characters of SQL, with an allowance for each plan, since a plan grows with its text. */
  private static final int CAPACITY = 500_000;

  private static final int PLAN_ALLOWANCE = 400;

  private final Catalog catalog;
  private final Cache<Key, Entry> plans =
      Caffeine.newBuilder()
          .executor(Runnable::run)
          .maximumWeight(CAPACITY)
          .<Key, Entry>weigher((key, entry) -> key.sql.length() + PLAN_ALLOWANCE)
          .build();

  /** All that a plan depends on but its tables. */
  record Key(
      String sql,
      String schema,
      boolean pushDown,
      long maxRows,
      int parameterCount,
      Map<Integer, DataType> parameterTypes) {}

  private record Entry(Plan plan, Snapshot snapshot, Map<TableName, Integer> magnitudes) {}

  PlanCache(Catalog catalog) {
    this.catalog = catalog;
  }

  @Nullable Plan find(Key key) {
    Entry entry = plans.getIfPresent(key);
    if (entry == null) {
      return null;
    }
    Snapshot now = catalog.resolve(entry.snapshot.tables().keySet());
    return now.equals(entry.snapshot) && magnitudes(now).equals(entry.magnitudes)
        ? entry.plan
        : null;
  }

  void put(Key key, Snapshot snapshot, Plan plan) {
    plans.put(key, new Entry(plan, snapshot, magnitudes(snapshot)));
  }

  /** A join that was planned while a table was empty must not go on holding that table. */
  private Map<TableName, Integer> magnitudes(Snapshot snapshot) {
    Map<TableName, Integer> magnitudes = new HashMap<>();
    snapshot
        .tables()
        .forEach(
            (name, table) ->
                magnitudes.put(
                    name,
                    Long.numberOfLeadingZeros(catalog.engineOf(table).estimateRows(table)) / 2));
    return magnitudes;
  }
}
