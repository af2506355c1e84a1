package io.rollcall.internal.catalog.store;

import io.rollcall.internal.catalog.Definition;
import io.rollcall.internal.catalog.TableDescriptor;
import io.rollcall.internal.catalog.TableName;
import io.rollcall.internal.catalog.ViewDefinition;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.Names;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * One atomic change to the store. No other runs meanwhile, on any server, so what it reads holds.
 */
public final class Transaction {
  private static final int MAX_NAME = 128;

  private final Connection connection;
  private final String place;

  Transaction(Connection connection, String place) {
    this.connection = connection;
    this.place = place;
  }

  /** The declared spelling of a schema. */
  public Optional<String> findSchema(String name) {
    String sql = "SELECT name FROM rollcall_schemas WHERE name_key = ?";
    return query(sql, List.of(Names.fold(name)), row -> row.getString(1)).stream().findFirst();
  }

  public void addSchema(String name) {
    update("INSERT INTO rollcall_schemas (name_key, name) VALUES (?, ?)", keyOfNew(name), name);
  }

  /** The schema must be empty. */
  public void removeSchema(String name) {
    update("DELETE FROM rollcall_schemas WHERE name_key = ?", Names.fold(name));
  }

  public Optional<StoredEntry> find(TableName name) {
    List<String> key = List.of(Names.fold(name.schema()), Names.fold(name.table()));
    return entries("t.schema_key = ? AND t.name_key = ?", key).stream().findFirst();
  }

  public Optional<StoredEntry> findById(String id) {
    return entries("t.id = ?", List.of(id)).stream().findFirst();
  }

  public Journal journal() {
    return new Journal(this);
  }

  public Jobs jobs() {
    return new Jobs(this);
  }

  public StoredAlerts alerts() {
    return new StoredAlerts(this);
  }

  public NodeJournal nodeEvents() {
    return new NodeJournal(this);
  }

  public KnownNodes nodes() {
    return new KnownNodes(this);
  }

  /** What tells this store from every other. */
  public String identity() {
    update(
        "INSERT INTO rollcall_identity SELECT ? WHERE NOT EXISTS (SELECT 1 FROM rollcall_identity)",
        Store.newId());
    return query("SELECT id FROM rollcall_identity", List.of(), row -> row.getString(1)).get(0);
  }

  public List<StoredEntry> entriesOf(String schema) {
    return entries("t.schema_key = ?", List.of(Names.fold(schema)));
  }

  /** The tables that have a job, or a definition of at least that size. None is decoded. */
  public List<String> tableIds(int leastBytes) {
    String sql =
        "SELECT id FROM rollcall_tables WHERE kind = ? AND (length(definition) >= ? OR id IN (SELECT id FROM rollcall_jobs))";
    return query(sql, List.of(StoredEntry.TABLE, leastBytes), row -> row.getString(1));
  }

  /** The current version. Empty if the table is gone, or its definition damaged. */
  public Optional<TableDescriptor> table(String id) {
    String sql =
        "SELECT " + StoredEntry.COLUMNS + ", t.definition" + StoredEntry.FROM + " WHERE t.id = ?";
    return query(
            sql,
            List.of(id),
            row ->
                Definitions.decode(StoredEntry.read(row), row.getBytes(6))
                        instanceof TableDescriptor table
                    ? table
                    : null)
        .stream()
        .findFirst();
  }

  /** Rewrites, once, each view that format 2 stored. */
  public void upgradeViews(UnaryOperator<ViewDefinition> upgrade) {
    for (String id :
        query("SELECT id FROM rollcall_old_views", List.of(), row -> row.getString(1))) {
      if (findById(id).map(this::read).orElse(null) instanceof ViewDefinition old) {
        remove(id);
        add(upgrade.apply(old));
      }
    }
    update("DELETE FROM rollcall_old_views");
  }

  public Definition read(StoredEntry entry) {
    String sql = "SELECT definition FROM rollcall_tables WHERE id = ?";
    return query(sql, List.of(entry.id()), row -> Definitions.decode(entry, row.getBytes(1)))
        .get(0);
  }

  /** The schema must exist, and the name and id must be free. */
  public void add(TableDescriptor table) {
    add(table.id(), table.name(), StoredEntry.TABLE, table.remark(), Definitions.encode(table));
    if (table.storage().timeline() != null) {
      jobs().put(Job.of(table.id(), Job.Kind.TABLE, Duration.ZERO, Job.NEVER));
    }
  }

  public void add(ViewDefinition view) {
    add(view.id(), view.name(), StoredEntry.VIEW, "", Definitions.encode(view));
  }

  private void add(String id, TableName name, String kind, String remark, byte[] definition) {
    update(
        "INSERT INTO rollcall_tables (id, schema_key, name_key, name, kind, remark, definition) VALUES (?, ?, ?, ?, ?, ?, ?)",
        id,
        Names.fold(name.schema()),
        keyOfNew(name.table()),
        name.table(),
        kind,
        remark,
        definition);
  }

  /** Makes this the current version of the table with its id. */
  public void put(TableDescriptor version) {
    update(
        "UPDATE rollcall_tables SET definition = ? WHERE id = ?",
        Definitions.encode(version),
        version.id());
  }

  public void rename(String id, TableName name) {
    update(
        "UPDATE rollcall_tables SET schema_key = ?, name_key = ?, name = ? WHERE id = ?",
        Names.fold(name.schema()),
        keyOfNew(name.table()),
        name.table(),
        id);
  }

  public void remove(String id) {
    update("DELETE FROM rollcall_tables WHERE id = ?", id);
    jobs().remove(id);
  }

  /** Refuses a name that cannot be stored. */
  public static String keyOfNew(String name) {
    boolean printable =
        name.codePoints()
            .noneMatch(
                c -> Character.isISOControl(c) || Character.getType(c) == Character.SURROGATE);
    if (name.isBlank() || name.length() > MAX_NAME || !printable) {
      throw ErrorCode.INVALID_STATEMENT.error(
          "A name has from 1 to %d characters, is not blank and holds no control character.",
          MAX_NAME);
    }
    return Names.fold(name);
  }

  private List<StoredEntry> entries(String condition, List<String> values) {
    String sql = "SELECT " + StoredEntry.COLUMNS + StoredEntry.FROM + " WHERE " + condition;
    return query(sql, values, StoredEntry::read);
  }

  <T> List<T> query(String sql, List<?> values, Sql.RowReader<T> reader) {
    try {
      return Sql.query(connection, sql, values, reader);
    } catch (SQLException e) {
      throw Database.failure(place, e);
    }
  }

  int update(String sql, Object... values) {
    try {
      return Sql.update(connection, sql, values);
    } catch (SQLException e) {
      throw Database.failure(place, e);
    }
  }
}
