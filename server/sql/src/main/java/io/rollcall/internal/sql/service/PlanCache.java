package io.rollcall.internal.sql.service;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.rollcall.internal.catalog.Definition;
import io.rollcall.internal.catalog.Engine;
import io.rollcall.internal.catalog.SchemaName;
import io.rollcall.internal.catalog.Settings;
import io.rollcall.internal.catalog.Snapshot;
import io.rollcall.internal.catalog.TableDescriptor;
import io.rollcall.internal.catalog.TableName;
import io.rollcall.internal.catalog.ViewDefinition;
import io.rollcall.internal.catalog.lookup.Catalog;
import io.rollcall.internal.catalog.lookup.CatalogView;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.Setting;
import io.rollcall.internal.protocol.TableFilter;
import io.rollcall.internal.sql.analyze.Analysis;
import io.rollcall.internal.sql.analyze.VariableLiterals;
import io.rollcall.internal.sql.plan.Plan;
import io.rollcall.internal.sql.pushdown.Planner;
import io.rollcall.internal.sql.resolve.Resolved;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/**
 * Plans by statement. One is used again only while all that it was made from is unchanged, and also
 * for statements that differ from its own in {@link VariableLiterals} alone.
 */
final class PlanCache {
  /** In bytes. No budget counts what is kept, so it is a small share of the heap. */
  private static final long CAPACITY = Math.min(64 << 20, Runtime.getRuntime().maxMemory() / 32);

  private static final int BYTES_PER_CHARACTER = 4;

  private final Cache<Key, Entry> plans =
      Caffeine.newBuilder()
          .executor(Runnable::run)
          .maximumWeight(CAPACITY)
          .<Key, Entry>weigher(
              (key, entry) ->
                  (int)
                      Math.min(
                          Integer.MAX_VALUE,
                          entry.plan.bytes()
                              + (long) BYTES_PER_CHARACTER * (key.sql.length() + entry.viewText)))
          .build();

  /** By a statement's outline, which of its literals its plan takes as parameters. */
  private final Cache<String, BitSet> variables =
      Caffeine.newBuilder()
          .executor(Runnable::run)
          .maximumWeight(CAPACITY / 4)
          .<String, BitSet>weigher((outline, literals) -> BYTES_PER_CHARACTER * outline.length())
          .build();

  /** All that a plan depends on but its tables. */
  record Key(
      String sql,
      SchemaName path,
      TableFilter rules,
      Settings settings,
      long maxRows,
      int parameterCount,
      Map<Integer, DataType> parameterTypes) {
    Key withSql(String text) {
      return new Key(text, path, rules, settings, maxRows, parameterCount, parameterTypes);
    }
  }

  /** The rounds are the names to resolve again, in the order of {@link #rounds}. */
  private record Entry(
      Plan plan,
      Snapshot snapshot,
      List<List<TableName>> rounds,
      Map<TableName, Integer> magnitudes,
      int viewText) {}

  @Nullable Plan find(Key key, Catalog catalog, CatalogView visible) {
    if (key.sql.indexOf(WrittenLiterals.GAP) >= 0) {
      return null;
    }
    Entry exact = plans.getIfPresent(key);
    if (exact != null) {
      return ifValid(exact, catalog, visible);
    }
    WrittenLiterals written = new WrittenLiterals(key.sql);
    BitSet variable = variables.getIfPresent(written.outline());
    if (variable == null) {
      return null;
    }
    Entry entry = plans.getIfPresent(key.withSql(written.template(variable)));
    Plan plan = entry == null ? null : ifValid(entry, catalog, visible);
    return plan == null ? null : plan.withLiterals(written.values(variable));
  }

  /** Plans a query, whose syntax tree it uses up, and keeps the plan. */
  Plan add(Key key, SqlNode query, Resolved resolved, Catalog catalog) {
    WrittenLiterals written = new WrittenLiterals(key.sql);
    VariableLiterals literals =
        readsSource(resolved.snapshot(), catalog)
            ? VariableLiterals.none()
            : written.variablesOf(query);
    Plan plan = plan(key, query, resolved, key.maxRows, literals, catalog);
    BitSet variable = literals.replaced();
    plans.invalidate(key);
    if (key.sql.indexOf(WrittenLiterals.GAP) < 0) {
      put(key.withSql(written.template(variable)), resolved.snapshot(), plan, catalog);
    }
    if (!variable.isEmpty()) {
      variables.put(written.outline(), variable);
    }
    return plan.withLiterals(written.values(variable));
  }

  /** A plan that is not kept. */
  static Plan plan(
      Key key,
      SqlNode query,
      Resolved resolved,
      long maxRows,
      VariableLiterals literals,
      Catalog catalog) {
    Analysis analysis = Analysis.of(query, resolved, key.path, key.parameterTypes);
    return Analysis.guarded(
        () ->
            Planner.plan(
                analysis.toAlgebra(maxRows, literals),
                analysis.columns(),
                catalog,
                key.path.schema(),
                key.settings.flag(Setting.PUSH_DOWN)));
  }

  /** What a source can take depends on the values, and it may take fewer of them unseen. */
  private static boolean readsSource(Snapshot snapshot, Catalog catalog) {
    return snapshot.definitions().values().stream()
        .anyMatch(
            each ->
                each instanceof TableDescriptor table
                    && catalog.engineOf(table).task() == Engine.Task.SOURCE);
  }

  private static @Nullable Plan ifValid(Entry entry, Catalog catalog, CatalogView visible) {
    for (List<TableName> round : entry.rounds) {
      if (!unchanged(round, entry.snapshot, visible.resolve(round))) {
        return null;
      }
    }
    return magnitudes(entry.snapshot, catalog).equals(entry.magnitudes) ? entry.plan : null;
  }

  private void put(Key key, Snapshot snapshot, Plan plan, Catalog catalog) {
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
