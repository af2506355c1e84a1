package io.rollcall.internal.catalog;

import static java.util.stream.Collectors.toUnmodifiableMap;
import static java.util.stream.Collectors.toUnmodifiableSet;

import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.Names;
import io.rollcall.internal.protocol.RollcallException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/** Every table that a server can read, and the engines that read them. */
public final class Catalog {
  private static final List<String> SCHEMAS =
      List.of("app", "cluster", "jvm", TableName.DEFAULT_SCHEMA);

  private final List<TableProvider> providers;
  private final Map<String, Engine> engines;

  /** Where two providers define a name, the earlier one wins. */
  public Catalog(List<TableProvider> providers, List<Engine> engines) {
    this.providers = List.copyOf(providers);
    this.engines = engines.stream().collect(toUnmodifiableMap(Engine::name, engine -> engine));
  }

  /** Asks all providers at once, for these names only. Names that do not exist are left out. */
  public Snapshot resolve(Collection<TableName> names) {
    Set<TableName> folded = names.stream().map(TableName::folded).collect(toUnmodifiableSet());
    List<CompletableFuture<List<Definition>>> batches = new ArrayList<>();
    for (TableProvider provider : providers) {
      String served = Names.fold(provider.catalog());
      Set<TableName> asked =
          folded.stream()
              .filter(name -> name.catalog().equals(served))
              .collect(toUnmodifiableSet());
      if (!asked.isEmpty()) {
        batches.add(provider.describe(asked));
      }
    }
    Map<TableName, TableDescriptor> tables = new HashMap<>();
    try {
      for (CompletableFuture<List<Definition>> batch : batches) {
        for (Definition definition : batch.join()) {
          if (definition instanceof Definition.Unreadable unreadable) {
            throw unreadable.failure();
          }
          tables.putIfAbsent(definition.name().folded(), (TableDescriptor) definition);
        }
      }
    } catch (CompletionException e) {
      throw RollcallException.of(Objects.requireNonNullElse(e.getCause(), e));
    }
    return new Snapshot(tables);
  }

  /** The schemas of our own catalog, in order. */
  public List<String> schemas() {
    return SCHEMAS;
  }

  /** The declared spelling of a schema. */
  public Optional<String> findSchema(String name) {
    return schemas().stream().filter(each -> Names.fold(each).equals(Names.fold(name))).findFirst();
  }

  /** All tables, ordered by schema and name. */
  public List<TableName> tableNames() {
    return providers.stream()
        .filter(provider -> provider.catalog().equals(TableName.OWN_CATALOG))
        .flatMap(provider -> provider.names(NameScope.ALL).join().stream())
        .map(TableEntry::name)
        .distinct()
        .sorted(Comparator.comparing(TableName::schema).thenComparing(TableName::table))
        .toList();
  }

  public Engine engineOf(TableDescriptor table) {
    Engine engine = engines.get(table.engine());
    if (engine == null) {
      throw ErrorCode.UNSUPPORTED.error(
          "Table %s needs the engine '%s', which this server lacks.", table.name(), table.engine());
    }
    return engine;
  }
}
