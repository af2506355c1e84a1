package io.rollcall.internal.catalog.lookup;

import io.rollcall.internal.catalog.Cluster;
import io.rollcall.internal.catalog.Engine;
import io.rollcall.internal.catalog.EngineFactory;
import io.rollcall.internal.catalog.InformationTable;
import io.rollcall.internal.catalog.TableDescriptor;
import io.rollcall.internal.catalog.TableName;
import io.rollcall.internal.catalog.TableProvider;
import io.rollcall.internal.catalog.WritableSource;
import io.rollcall.internal.catalog.store.Store;
import io.rollcall.internal.catalog.time.Scheduler;
import io.rollcall.internal.catalog.write.Janitor;
import io.rollcall.internal.catalog.write.Readers;
import io.rollcall.internal.protocol.Cancellation;
import io.rollcall.internal.protocol.Names;
import io.rollcall.internal.protocol.TableFilter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Every place where a server's tables are defined, and the engines that read them. */
public final class Catalog implements AutoCloseable {
  /** What PostgreSQL's clients read. No listing has it, and it shows only what the rules admit. */
  static final String PG_CATALOG = "pg_catalog";

  /** The schemas of our own catalog that hold no stored table, so the store is never asked. */
  public static final List<String> RESERVED_SCHEMAS =
      List.of("app", "cluster", InformationTable.SCHEMA, "jvm", PG_CATALOG);

  private final Store store;
  private final Map<String, List<TableProvider>> providers;
  private final Engines engines;
  private final List<Engine> ownEngines;
  private final Readers readers;
  private final Janitor janitor;

  /**
   * It takes the store over, and finds further engines through {@link EngineFactory}. Of two
   * providers of a name, the earlier wins.
   */
  public Catalog(
      Store store,
      List<TableProvider> providers,
      List<Engine> engines,
      EngineFactory.Context context,
      Scheduler scheduler) {
    this.store = store;
    this.providers = byCatalog(providers);
    this.engines = new Engines(engines, context);
    ownEngines = List.of();
    readers = new Readers();
    janitor = new Janitor(store, this.engines::of, readers, scheduler);
  }

  private Catalog(Catalog other, Engine ownEngine) {
    store = other.store;
    providers = other.providers;
    engines = other.engines;
    ownEngines = Stream.concat(Stream.of(ownEngine), other.ownEngines.stream()).toList();
    readers = other.readers;
    janitor = other.janitor;
  }

  private static Map<String, List<TableProvider>> byCatalog(List<TableProvider> providers) {
    Map<String, List<TableProvider>> byCatalog = new TreeMap<>();
    byCatalog.put(TableName.OWN_CATALOG, new ArrayList<>());
    for (TableProvider provider : providers) {
      byCatalog
          .computeIfAbsent(Names.fold(provider.catalog()), key -> new ArrayList<>())
          .add(provider);
    }
    return byCatalog;
  }

  /** What the rules admit, for one statement. Cancelling it ends any wait for a provider. */
  public CatalogView view(TableFilter rules, Cancellation cancellation) {
    return new CatalogView(this, rules, cancellation, table -> {});
  }

  /** For a statement that reads rows: the pin learns of every table that the view resolves. */
  public CatalogView view(TableFilter rules, Cancellation cancellation, Readers.Pin pin) {
    return new CatalogView(this, rules, cancellation, pin::reads);
  }

  /** Taken before a statement resolves its tables, it keeps their versions readable. */
  public Readers.Pin pin() {
    return readers.pin();
  }

  public Janitor janitor() {
    return janitor;
  }

  /** What writes to another database, if the catalog is one. */
  public Optional<WritableSource> writableSource(String catalog) {
    return providersOf(catalog, null).stream()
        .flatMap(provider -> provider.asTarget().stream())
        .findFirst();
  }

  /** The same catalog with one more engine, which serves a single statement and comes first. */
  public Catalog withEngine(Engine engine) {
    return new Catalog(this, engine);
  }

  /** The nodes of the server that the catalog belongs to. */
  public Cluster cluster() {
    return engines.cluster();
  }

  public Engine engineOf(TableDescriptor table) {
    for (Engine own : ownEngines) {
      if (own.name().equals(table.engine())) {
        return own;
      }
    }
    return engines.of(table);
  }

  /** One label's value on each node that has it, by node id. */
  public Map<String, String> labelsByNode(String label) {
    return engines.labelsByNode(label);
  }

  public Store store() {
    return store;
  }

  /** Makes a catalog's providers forget what they have cached. */
  public void refresh(String catalog) {
    providersOf(catalog, null).forEach(TableProvider::refresh);
  }

  /** Closes the store and the engines that it loaded, but nothing else that it was given. */
  @Override
  public void close() {
    janitor.close();
    engines.close();
    store.close();
  }

  /** In their declared spelling. */
  List<String> catalogs() {
    return providers.entrySet().stream()
        .map(each -> each.getValue().isEmpty() ? each.getKey() : each.getValue().get(0).catalog())
        .toList();
  }

  /** Those that may define tables in the folded schema, or in any if it is null, by precedence. */
  List<TableProvider> providersOf(String catalog, @Nullable String schema) {
    if (InformationTable.SCHEMA.equals(schema)) {
      return List.of();
    }
    String key = Names.fold(catalog);
    List<TableProvider> given = providers.getOrDefault(key, List.of());
    boolean reserved = schema != null && RESERVED_SCHEMAS.contains(schema);
    // The store comes first, so that no node can shadow a stored table.
    return reserved || !key.equals(TableName.OWN_CATALOG)
        ? given
        : Stream.concat(Stream.of(store), given.stream()).toList();
  }
}
