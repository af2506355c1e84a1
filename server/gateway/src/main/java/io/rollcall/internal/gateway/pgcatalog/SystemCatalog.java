package io.rollcall.internal.gateway.pgcatalog;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import io.rollcall.internal.catalog.InformationTable;
import io.rollcall.internal.catalog.NameScope;
import io.rollcall.internal.catalog.SchemaName;
import io.rollcall.internal.catalog.TableEntry;
import io.rollcall.internal.catalog.TableName;
import io.rollcall.internal.catalog.ViewDefinition;
import io.rollcall.internal.catalog.lookup.Catalog;
import io.rollcall.internal.catalog.lookup.CatalogView;
import io.rollcall.internal.protocol.Cancellation;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.Names;
import io.rollcall.internal.sql.schema.TableColumn;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One session's database as pg_catalog shows it: the schemas and tables that its user's rules
 * admit, each with an OID. Names are listed once for a statement, and definitions are loaded only
 * where it asks for them.
 */
public final class SystemCatalog {
  static final long OWNER = 10;

  /** Plans are shared between sessions, and their functions are given no context. */
  private static final ThreadLocal<@Nullable SystemCatalog> CURRENT = new ThreadLocal<>();

  private static final long FIRST_FREE_OID = 16_384;
  private static final Map<String, Long> FIXED_SCHEMAS =
      Map.of(SystemEngine.SCHEMA, 11L, TableName.DEFAULT_SCHEMA, 2200L);
  private static final int MAX_LOADED = 100;

  final SessionFacts session;
  private final Catalog catalog;
  private final Map<Long, List<TableColumn>> columns = new HashMap<>();
  private final Map<List<String>, Optional<Long>> found = new HashMap<>();
  private @Nullable Map<Long, String> schemas;
  private @Nullable Map<Long, TableEntry> tables;

  public SystemCatalog(Catalog catalog, SessionFacts session) {
    this.catalog = catalog;
    this.session = session;
  }

  static SystemCatalog current() {
    SystemCatalog current = CURRENT.get();
    if (current == null) {
      throw ErrorCode.UNSUPPORTED.error(
          "pg_catalog is there only through PostgreSQL's protocol; use information_schema.");
    }
    return current;
  }

  /** What the work runs on this thread sees this session. */
  public void during(Runnable work) {
    CURRENT.set(this);
    try {
      work.run();
    } finally {
      CURRENT.remove();
      forget();
    }
  }

  /** The next look lists the names anew. */
  public void forget() {
    schemas = null;
    tables = null;
    found.clear();
    columns.clear();
  }

  /** It follows from the name alone, so it is the same on every server and after a restart. */
  static long oidOf(String... name) {
    int hash = Hashing.murmur3_32_fixed().hashString(String.join("\0", name), UTF_8).asInt();
    return FIRST_FREE_OID + Integer.toUnsignedLong(hash) % (Integer.MAX_VALUE - FIRST_FREE_OID);
  }

  List<String> databases() {
    return view().catalogs();
  }

  Map<Long, String> schemas() {
    if (schemas == null) {
      Map<Long, String> listed = new LinkedHashMap<>();
      Stream.concat(
              Stream.of(SystemEngine.SCHEMA, InformationTable.SCHEMA),
              view()
                  .schemas(List.of(session.path().catalog()), null, SystemCatalog::refuse)
                  .stream()
                  .map(SchemaName::schema))
          .distinct()
          .forEach(name -> add(listed, FIXED_SCHEMAS.getOrDefault(name, oidOf(name)), name));
      schemas = listed;
    }
    return schemas;
  }

  Map<Long, TableEntry> tables() {
    if (tables == null) {
      Map<Long, TableEntry> listed = new LinkedHashMap<>();
      SystemTable.ALL.values().stream()
          .filter(table -> SystemEngine.has(table.descriptor().id()))
          .forEach(table -> listed.put(table.oid(), TableEntry.table(table.descriptor().name())));
      for (TableEntry entry :
          view().tables(List.of(session.path().catalog()), NameScope.ALL, SystemCatalog::refuse)) {
        if (!entry.name().schema().equals(SystemEngine.SCHEMA)) {
          add(listed, oidOf(entry.name().schema(), entry.name().table()), entry);
        }
      }
      tables = listed;
    }
    return tables;
  }

  Optional<Long> find(String schema, String table) {
    if (found.size() >= MAX_LOADED) {
      found.clear();
    }
    return found.computeIfAbsent(
        List.of(schema, table),
        unused ->
            tables().entrySet().stream()
                .filter(
                    each ->
                        each.getValue().name().table().equalsIgnoreCase(table)
                            && each.getValue().name().schema().equalsIgnoreCase(schema))
                .map(Map.Entry::getKey)
                .findFirst());
  }

  /** By the schemas' folded names. */
  Map<String, Long> schemaOids() {
    Map<String, Long> oids = new HashMap<>();
    schemas().forEach((oid, name) -> oids.putIfAbsent(Names.fold(name), oid));
    return oids;
  }

  /** Whether its name needs no schema in front. */
  boolean isVisible(TableName name) {
    return name.schema().equals(SystemEngine.SCHEMA)
        || name.schema().equalsIgnoreCase(session.path().schema());
  }

  /** Loads those tables' definitions in one batch. */
  List<TableColumn> columnsOf(List<TableName> names, Consumer<String> warn) {
    return TableColumn.of(names, view(), warn);
  }

  List<TableColumn> columnsOf(long oid) {
    TableEntry table = tables().get(oid);
    if (columns.size() >= MAX_LOADED) {
      columns.clear();
    }
    return table == null
        ? List.of()
        : columns.computeIfAbsent(oid, unused -> columnsOf(List.of(table.name()), warning -> {}));
  }

  /** Null for a table, and for a source's view. */
  @Nullable String viewText(long oid) {
    TableEntry entry = tables().get(oid);
    return entry != null
            && entry.view()
            && view().resolve(List.of(entry.name())).find(entry.name()).orElse(null)
                instanceof ViewDefinition definition
        ? definition.sql()
        : null;
  }

  private CatalogView view() {
    return catalog.view(session.rights().rules(), new Cancellation());
  }

  /** Of two names with one hash, the later in order takes the next free OID. */
  private static <T> void add(Map<Long, T> listed, long wanted, T named) {
    long oid = wanted;
    while (listed.putIfAbsent(oid, named) != null) {
      oid++;
    }
  }

  private static void refuse(String unseen) {
    throw ErrorCode.SOURCE_FAILURE.error("%s", unseen);
  }
}
