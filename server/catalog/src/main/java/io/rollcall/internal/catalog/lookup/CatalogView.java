package io.rollcall.internal.catalog.lookup;

import io.rollcall.internal.catalog.Definition;
import io.rollcall.internal.catalog.InformationTable;
import io.rollcall.internal.catalog.NameScope;
import io.rollcall.internal.catalog.Rights;
import io.rollcall.internal.catalog.SchemaName;
import io.rollcall.internal.catalog.Snapshot;
import io.rollcall.internal.catalog.TableDescriptor;
import io.rollcall.internal.catalog.TableEntry;
import io.rollcall.internal.catalog.TableName;
import io.rollcall.internal.catalog.TableProvider;
import io.rollcall.internal.protocol.Cancellation;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.Names;
import io.rollcall.internal.protocol.RollcallException;
import io.rollcall.internal.protocol.TableFilter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The catalog as one statement sees it: what its rules exclude does not exist, and is never asked
 * for. Each method asks all the providers that it needs at once, and waits on the caller's thread.
 */
public final class CatalogView {
  private static final Comparator<TableName> BY_NAME =
      Comparator.comparing(TableName::catalog)
          .thenComparing(TableName::schema)
          .thenComparing(TableName::table);

  private final Catalog catalog;
  private final TableFilter rules;
  private final Cancellation cancellation;
  private final Consumer<TableDescriptor> resolved;

  CatalogView(
      Catalog catalog,
      TableFilter rules,
      Cancellation cancellation,
      Consumer<TableDescriptor> resolved) {
    this.resolved = resolved;
    this.catalog = catalog;
    this.rules = rules;
    this.cancellation = cancellation;
  }

  /** The same view, whose waits all fail once this time has passed. */
  public CatalogView within(Duration limit) {
    Cancellation sooner = new Cancellation();
    Runnable stop = () -> sooner.cancel(ErrorCode.CANCELLED.error("The catalog took too long."));
    cancellation.onCancel(stop);
    CompletableFuture.delayedExecutor(limit.toMillis(), TimeUnit.MILLISECONDS, Runnable::run)
        .execute(stop);
    return new CatalogView(catalog, rules, sooner, resolved);
  }

  public boolean admits(TableName name) {
    return rules.admits(name.catalog(), name.schema(), name.table());
  }

  public boolean admits(SchemaName name) {
    return rules.mayAdmitSchema(name.catalog(), name.schema());
  }

  /** For a name that does not exist: a sentence saying that it did, if that is known. */
  public Optional<String> whereItWent(TableName name) {
    return catalog.providersOf(name.catalog(), Names.fold(name.schema())).stream()
        .filter(provider -> admits(name))
        .flatMap(provider -> provider.whereItWent(name).stream())
        .findFirst();
  }

  /** Ours is always among them. Does no I/O. */
  public List<String> catalogs() {
    return catalog.catalogs().stream()
        .filter(name -> name.equals(TableName.OWN_CATALOG) || rules.mayAdmitCatalog(name))
        .toList();
  }

  /** The declared spelling of a catalog. */
  public Optional<String> findCatalog(String name) {
    return catalogs().stream()
        .filter(each -> Names.fold(each).equals(Names.fold(name)))
        .findFirst();
  }

  /** The declared spelling of a schema. The default one is found whatever the rules say. */
  public Optional<SchemaName> findSchema(SchemaName name) {
    String key = Names.fold(name.schema());
    if (name.isOwn() && key.equals(TableName.DEFAULT_SCHEMA)) {
      return Optional.of(SchemaName.DEFAULT);
    }
    return schemas(findCatalog(name.catalog()).stream().toList(), key, warning -> {}).stream()
        .findFirst();
  }

  /**
   * The schemas of these catalogs, in order; or only the one of that name. Where there are several
   * catalogs, a source that fails is left out with a warning.
   */
  public List<SchemaName> schemas(
      List<String> catalogs, @Nullable String name, Consumer<String> warn) {
    NameScope scope = NameScope.of(null, name, null);
    List<SchemaName> all = new ArrayList<>();
    if (catalogs.contains(TableName.OWN_CATALOG)) {
      Catalog.RESERVED_SCHEMAS.stream()
          .filter(schema -> !schema.equals(Catalog.PG_CATALOG))
          .forEach(schema -> all.add(SchemaName.own(schema)));
      all.add(SchemaName.DEFAULT);
    }
    gather(
        catalogs,
        scope,
        TableProvider::schemas,
        (from, schema) -> all.add(new SchemaName(from, schema)),
        warn);
    Set<TableName> seen = new HashSet<>();
    return all.stream()
        .filter(each -> scope.admitsSchema(each.schema()) && admits(each))
        .filter(each -> seen.add(identity(each.table(""))))
        .sorted(Comparator.comparing(each -> each.table(""), BY_NAME))
        .toList();
  }

  /** The tables and views in scope, in order, without their definitions. Warns as for schemas. */
  public List<TableEntry> tables(List<String> catalogs, NameScope wanted, Consumer<String> warn) {
    NameScope scope = wanted.and(this::admits);
    List<TableEntry> all = new ArrayList<>();
    if (catalogs.contains(TableName.OWN_CATALOG)) {
      for (InformationTable table : InformationTable.values()) {
        all.add(table.entry(TableName.OWN_CATALOG));
      }
    }
    gather(catalogs, scope, provider -> provider.names(scope), (from, each) -> all.add(each), warn);
    Set<TableName> seen = new HashSet<>();
    return all.stream()
        .filter(each -> scope.admits(each.name()) && seen.add(identity(each.name())))
        .sorted(Comparator.comparing(TableEntry::name, BY_NAME))
        .toList();
  }

  /**
   * The definitions of these names and no others, in one batch for each provider. A name that does
   * not exist is left out; one whose provider fails is {@link Definition.Unreadable}.
   */
  public Snapshot resolve(Collection<TableName> names) {
    Map<TableName, Definition> found = new HashMap<>();
    List<TableName> asked = new ArrayList<>();
    IdentityHashMap<TableProvider, Set<TableName>> batches = new IdentityHashMap<>();
    for (TableName name : names) {
      TableName key = name.folded();
      if (key.schema().equals(InformationTable.SCHEMA)) {
        // It shows only what the rules admit, so they need not admit it.
        findCatalog(key.catalog())
            .flatMap(home -> InformationTable.named(key.table()).map(each -> each.descriptor(home)))
            .ifPresent(table -> found.put(key, table));
      } else if (resolves(name)) {
        asked.add(key);
        for (TableProvider provider : catalog.providersOf(key.catalog(), key.schema())) {
          batches.computeIfAbsent(provider, unused -> new HashSet<>()).add(key);
        }
      } else if (Rights.isInspecting(key)) {
        String sentence =
            key + " takes the role admin, or a rule that names it without a wildcard.";
        found.put(key, new Definition.Unreadable(key, ErrorCode.NOT_ALLOWED, sentence));
      }
    }
    IdentityHashMap<TableProvider, Map<TableName, Definition>> answers = describe(batches);
    for (TableName key : asked) {
      for (TableProvider provider : catalog.providersOf(key.catalog(), key.schema())) {
        Definition definition = Objects.requireNonNull(answers.get(provider)).get(key);
        if (definition != null && resolves(definition.name())) {
          found.putIfAbsent(key, definition);
          if (definition instanceof TableDescriptor table) {
            resolved.accept(table);
          }
        }
      }
    }
    return new Snapshot(found);
  }

  private boolean resolves(TableName name) {
    return admits(name) || name.folded().schemaName().equals(SchemaName.own(Catalog.PG_CATALOG));
  }

  private IdentityHashMap<TableProvider, Map<TableName, Definition>> describe(
      IdentityHashMap<TableProvider, Set<TableName>> batches) {
    IdentityHashMap<TableProvider, CompletableFuture<List<Definition>>> pending =
        new IdentityHashMap<>();
    batches.forEach((provider, batch) -> pending.put(provider, provider.describe(batch)));
    IdentityHashMap<TableProvider, Map<TableName, Definition>> answers = new IdentityHashMap<>();
    batches.forEach(
        (provider, batch) -> {
          Map<TableName, Definition> answer = new HashMap<>();
          try {
            await(Objects.requireNonNull(pending.get(provider)))
                .forEach(each -> answer.putIfAbsent(each.name().folded(), each));
          } catch (RollcallException e) {
            cancellation.check();
            batch.forEach(
                key -> answer.put(key, new Definition.Unreadable(key, e.code(), e.getMessage())));
          }
          answers.put(provider, answer);
        });
    return answers;
  }

  private <T> void gather(
      List<String> catalogs,
      NameScope scope,
      Function<TableProvider, CompletableFuture<List<T>>> ask,
      BiConsumer<String, T> take,
      Consumer<String> warn) {
    List<Map.Entry<String, CompletableFuture<List<T>>>> pending = new ArrayList<>();
    for (String name : catalogs) {
      if (scope.admitsCatalog(name)) {
        catalog
            .providersOf(name, scope.schema())
            .forEach(provider -> pending.add(Map.entry(name, ask.apply(provider))));
      }
    }
    for (Map.Entry<String, CompletableFuture<List<T>>> answer : pending) {
      try {
        await(answer.getValue()).forEach(item -> take.accept(answer.getKey(), item));
      } catch (RollcallException e) {
        cancellation.check();
        if (catalogs.size() == 1 || answer.getKey().equals(TableName.OWN_CATALOG)) {
          throw e;
        }
        warn.accept("Catalog " + answer.getKey() + " is left out. " + e.getMessage());
      }
    }
  }

  /** A source may hold names that differ only in case; our own providers' are one name. */
  private static TableName identity(TableName name) {
    return name.catalog().equals(TableName.OWN_CATALOG) ? name.folded() : name;
  }

  private <T> T await(CompletableFuture<T> answer) {
    // A copy, since a provider may share its future among statements.
    CompletableFuture<T> own = answer.isDone() ? answer : answer.copy();
    if (!own.isDone()) {
      cancellation.onCancel(() -> own.cancel(false));
    }
    try {
      return own.join();
    } catch (CompletionException | CancellationException e) {
      throw RollcallException.of(Objects.requireNonNullElse(e.getCause(), e));
    }
  }
}
