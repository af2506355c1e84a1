package io.rollcall.internal.engines.jdbc;

import io.rollcall.internal.catalog.Definition;
import io.rollcall.internal.catalog.NameScope;
import io.rollcall.internal.catalog.TableDescriptor;
import io.rollcall.internal.catalog.TableEntry;
import io.rollcall.internal.catalog.TableName;
import io.rollcall.internal.catalog.TableProvider;
import io.rollcall.internal.catalog.WritableSource;
import io.rollcall.internal.protocol.ErrorCode;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A source's tables: names first, then the rules, then the definitions of the admitted tables that
 * were asked for. Listings always come from the source; definitions are cached for a time.
 */
final class SourceCatalog implements TableProvider {
  /** Beyond this many, listing every name is no dearer than looking for some. */
  private static final int MAX_NAMES_SOUGHT = 200;

  /** A whole schema is read in one call when at least one of this many tables is wanted. */
  private static final int BULK_SHARE = 10;

  private static final Pattern PRINTABLE_ASCII = Pattern.compile("[ -~]+");

  private final Source source;
  private final SourceConfig config;
  private final Dictionary dictionary;
  private final Dialect dialect;
  private volatile Cache cache = new Cache();

  /** Replaced whole on a refresh, so that a load that began earlier cannot put old news back. */
  private static final class Cache {
    final Map<TableName, Loaded<TableDescriptor>> definitions = new ConcurrentHashMap<>();
    volatile @Nullable Loaded<List<TableEntry>> listing;
  }

  private record Loaded<T>(T value, long nanos) {}

  SourceCatalog(Source source) {
    this.source = source;
    config = source.config();
    dictionary = source.product().dictionary();
    dialect = source.product().dialect();
  }

  Source source() {
    return source;
  }

  Dialect dialect() {
    return dialect;
  }

  @Override
  public String catalog() {
    return config.name();
  }

  @Override
  public CompletableFuture<List<String>> schemas() {
    return source.inquire(
        connection ->
            dictionary.schemas(connection).stream()
                .filter(config.rules()::mayAdmitSchema)
                .toList());
  }

  @Override
  public CompletableFuture<List<TableEntry>> names(NameScope scope) {
    Cache current = current();
    List<String> wanted = scope.table() == null ? List.of() : List.of(scope.table());
    return source.inquire(
        connection ->
            list(connection, wanted, current).stream()
                .filter(entry -> admits(entry.name()) && scope.admits(entry.name()))
                .toList());
  }

  @Override
  public CompletableFuture<List<Definition>> describe(Set<TableName> names) {
    Cache current = current();
    List<Definition> known = new ArrayList<>();
    Set<TableName> missing = new HashSet<>();
    for (TableName name : names) {
      Loaded<TableDescriptor> cached = current.definitions.get(name);
      if (cached != null && isFresh(cached)) {
        known.add(cached.value());
      } else if (admits(name)) {
        missing.add(name);
      }
    }
    if (missing.isEmpty()) {
      return CompletableFuture.completedFuture(known);
    }
    return source.inquire(
        connection ->
            Stream.concat(known.stream(), load(connection, missing, current).stream()).toList());
  }

  @Override
  public Optional<WritableSource> asTarget() {
    return Optional.of(new SourceTarget(this));
  }

  @Override
  public void refresh() {
    cache = new Cache();
  }

  private Cache current() {
    if (source.noticeReplacement()) {
      refresh();
    }
    return cache;
  }

  /** After a failed read, which may mean that the table has changed. */
  void forget(TableName name) {
    cache.definitions.remove(name.folded());
    cache.listing = null;
  }

  private List<Definition> load(Connection connection, Set<TableName> folded, Cache current)
      throws SQLException {
    long started = source.scheduler().nanoTime();
    folded.forEach(current.definitions::remove);
    List<TableEntry> listed = listingWith(connection, folded, current);
    Map<TableName, List<TableName>> spellings =
        listed.stream()
            .map(TableEntry::name)
            .filter(name -> folded.contains(name.folded()) && admits(name))
            .collect(Collectors.groupingBy(TableName::folded));
    List<Definition> definitions = new ArrayList<>();
    List<TableName> wanted = new ArrayList<>();
    for (List<TableName> same : spellings.values()) {
      if (same.size() == 1) {
        wanted.add(same.get(0));
      } else {
        definitions.add(
            new Definition.Unreadable(
                same.get(0),
                ErrorCode.INVALID_STATEMENT,
                "The names %s and %s differ only in case, which Rollcall ignores; read them through views with other names."
                    .formatted(same.get(0), same.get(1))));
      }
    }
    if (!wanted.isEmpty()) {
      definitions.addAll(define(connection, wanted, listed));
    }
    for (Definition definition : definitions) {
      if (definition instanceof TableDescriptor table) {
        current.definitions.put(table.name().folded(), new Loaded<>(table, started));
      }
    }
    return definitions;
  }

  /** The latest full listing if it has all these names. A table that it lacks may be new. */
  private List<TableEntry> listingWith(Connection connection, Set<TableName> folded, Cache current)
      throws SQLException {
    Loaded<List<TableEntry>> latest = current.listing;
    if (latest != null
        && isFresh(latest)
        && latest.value().stream()
            .map(entry -> entry.name().folded())
            .collect(Collectors.toSet())
            .containsAll(folded)) {
      return latest.value();
    }
    return list(connection, folded.stream().map(TableName::table).distinct().toList(), current);
  }

  private List<TableEntry> list(Connection connection, List<String> wanted, Cache current)
      throws SQLException {
    if (!wanted.isEmpty()
        && wanted.size() <= MAX_NAMES_SOUGHT
        && wanted.stream().allMatch(PRINTABLE_ASCII.asMatchPredicate())) {
      return dictionary.names(connection, catalog(), wanted);
    }
    long started = source.scheduler().nanoTime();
    List<TableEntry> all = dictionary.names(connection, catalog(), List.of());
    current.listing = new Loaded<>(all, started);
    return all;
  }

  /** If the batch fails, its halves are tried, so that a broken table spoils only itself. */
  private List<Definition> define(
      Connection connection, List<TableName> tables, List<TableEntry> listed) throws SQLException {
    Map<TableName, Definition> found = new HashMap<>();
    try {
      dictionary
          .define(connection, tables, schema -> mayReadWhole(schema, tables, listed))
          .forEach(table -> found.put(table.name(), table.toDescriptor(dialect)));
    } catch (SQLException e) {
      // A failure aborts a transaction, and the dictionary that runs in one fails for no one table.
      if (Source.isDisconnection(e) || !connection.getAutoCommit()) {
        throw e;
      }
      if (tables.size() == 1) {
        return List.of(unreadable(tables.get(0), source.reason(e)));
      }
      int half = tables.size() / 2;
      List<Definition> both = new ArrayList<>(define(connection, tables.subList(0, half), listed));
      both.addAll(define(connection, tables.subList(half, tables.size()), listed));
      return both;
    }
    return tables.stream()
        .map(
            name ->
                found.computeIfAbsent(
                    name, unused -> unreadable(name, "the source shows no columns for it")))
        .toList();
  }

  private boolean mayReadWhole(String schema, List<TableName> wanted, List<TableEntry> listed) {
    List<TableName> all =
        listed.stream().map(TableEntry::name).filter(name -> name.schema().equals(schema)).toList();
    long share = wanted.stream().filter(name -> name.schema().equals(schema)).count();
    return share * BULK_SHARE >= all.size() && all.stream().allMatch(this::admits);
  }

  private Definition unreadable(TableName name, String reason) {
    forget(name);
    return new Definition.Unreadable(
        name, ErrorCode.SOURCE_FAILURE, "Table " + name + " cannot be read: " + reason + ".");
  }

  private boolean admits(TableName name) {
    return config.rules().admits(name.schema(), name.table());
  }

  private boolean isFresh(Loaded<?> loaded) {
    return source.scheduler().nanoTime() - loaded.nanos() < config.cacheTtl().toNanos();
  }
}
