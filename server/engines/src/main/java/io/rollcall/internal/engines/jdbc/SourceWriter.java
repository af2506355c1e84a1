package io.rollcall.internal.engines.jdbc;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import io.rollcall.internal.catalog.Execution;
import io.rollcall.internal.catalog.Part;
import io.rollcall.internal.catalog.TableDescriptor;
import io.rollcall.internal.catalog.TableWriter;
import io.rollcall.internal.catalog.store.Debris;
import io.rollcall.internal.catalog.write.StagedWrite;
import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.Cancellation;
import io.rollcall.internal.protocol.Column;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.RollcallException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * One write to another database, in one transaction on a connection of its own. Where creating a
 * table commits, as in MySQL, the table is filled under another name and renamed at the end.
 */
final class SourceWriter implements TableWriter {
  private static final Set<String> TABLE_EXISTS = Set.of("42P07", "42S01");

  private final SourceCatalog catalog;
  private final Product product;
  private final TableDescriptor table;
  private final Cancellation cancellation;
  private final Connection connection;
  private volatile @Nullable Statement running;
  private @Nullable PreparedStatement insert;
  private String quote = "\"";

  /** A new table that rolling back would not remove. */
  private @Nullable String unfinished;

  private boolean closed;

  private SourceWriter(SourceCatalog catalog, TableDescriptor table, Cancellation cancellation) {
    this.catalog = catalog;
    this.table = table;
    this.cancellation = cancellation;
    product = catalog.source().product();
    connection = catalog.source().connectToWrite();
  }

  static SourceWriter begin(
      SourceCatalog catalog, TableDescriptor table, boolean create, Execution execution) {
    SourceWriter writer = new SourceWriter(catalog, table, execution.cancellation());
    execution.cancellation().onCancel(writer::interrupt);
    try {
      writer.prepare(create);
      return writer;
    } catch (SQLException | RuntimeException e) {
      RollcallException failure = writer.failure(e, create);
      writer.close();
      throw failure;
    }
  }

  private void prepare(boolean create) throws SQLException {
    quote = connection.getMetaData().getIdentifierQuoteString();
    connection.setAutoCommit(false);
    String target = create ? create() : requireNonNull(table.options().get("reference"));
    insert =
        connection.prepareStatement(
            "INSERT INTO "
                + target
                + table.columns().stream()
                    .map(column -> SourceTable.quoted(column.name(), quote))
                    .collect(joining(", ", " (", ")"))
                + " VALUES ("
                + table.columns().stream().map(this::placeholder).collect(joining(", "))
                + ")");
  }

  private String placeholder(Column column) {
    return TargetTypes.placeholder(table, column, product);
  }

  private String create() throws SQLException {
    boolean mysql = product == Product.MYSQL;
    String target = reference(mysql ? "rollcall_staging_" + Debris.newId() : table.name().table());
    execute(
        "CREATE TABLE "
            + target
            + table.columns().stream()
                .map(
                    column ->
                        SourceTable.quoted(column.name(), quote)
                            + " "
                            + TargetTypes.name(column.type(), product))
                .collect(joining(", ", " (", ")"))
            + (mysql ? " ENGINE = InnoDB" : ""));
    if (mysql
        || (product == Product.OTHER
            && connection.getMetaData().dataDefinitionCausesTransactionCommit())) {
      unfinished = target;
    }
    return target;
  }

  @Override
  public void write(Batch batch) {
    PreparedStatement statement = requireNonNull(insert);
    int[] columnOfParameter =
        IntStream.range(0, batch.width())
            .flatMap(
                c ->
                    placeholder(table.columns().get(c))
                        .chars()
                        .filter(mark -> mark == '?')
                        .map(mark -> c))
            .toArray();
    try {
      for (int i = 0; i < batch.count(); i++) {
        for (int p = 0; p < columnOfParameter.length; p++) {
          int c = columnOfParameter[p];
          Object value = batch.column(c).get(batch.rows()[i]);
          TargetTypes.bind(statement, p + 1, value, table, table.columns().get(c), product);
        }
        statement.addBatch();
      }
      running = statement;
      cancellation.check();
      statement.executeBatch();
    } catch (SQLException e) {
      throw failure(e, false);
    }
  }

  @Override
  public List<Part> finish() {
    running = null;
    cancellation.check();
    boolean renames = unfinished != null && product == Product.MYSQL;
    try {
      connection.commit();
      if (renames) {
        execute("RENAME TABLE " + unfinished + " TO " + reference(table.name().table()));
      }
      unfinished = null;
      return List.of();
    } catch (SQLException e) {
      if (Source.isDisconnection(e)) {
        throw ErrorCode.SOURCE_FAILURE.error(
            "Catalog %s went away while it committed, so look at %s before writing again: %s.",
            catalog.catalog(), table.name(), catalog.source().reason(e));
      }
      throw failure(e, renames);
    } finally {
      catalog.forget(table.name());
    }
  }

  @Override
  public void close() {
    synchronized (this) {
      closed = true;
    }
    try (Connection last = connection) {
      last.rollback();
    } catch (SQLException e) {
      // The database rolls back a connection that has broken.
    }
    if (unfinished != null) {
      dropUnfinished(unfinished);
    }
  }

  private void dropUnfinished(String reference) {
    try (Connection fresh = catalog.source().connectToWrite();
        Statement statement = fresh.createStatement()) {
      statement.execute("DROP TABLE " + reference);
    } catch (SQLException | RollcallException e) {
      LoggerFactory.getLogger(SourceWriter.class)
          .warn("The unfinished table {} is left in catalog {}.", reference, catalog.catalog());
    }
  }

  /** Ends a wait for a lock or for a database that hangs, but never a commit. */
  @SuppressWarnings("FutureReturnValueIgnored")
  private synchronized void interrupt() {
    Statement statement = running;
    if (closed || statement == null) {
      return;
    }
    catalog
        .source()
        .submit(
            () -> {
              try {
                try {
                  product.cancel(connection, statement);
                } finally {
                  connection.abort(Runnable::run);
                }
                return true;
              } catch (SQLException alreadyOver) {
                return false;
              }
            });
  }

  private void execute(String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      running = statement;
      statement.execute(sql);
    }
  }

  private String reference(String name) {
    return SourceTable.quoted(table.name().schema(), quote) + "." + SourceTable.quoted(name, quote);
  }

  private RollcallException failure(Exception thrown, boolean creating) {
    cancellation.check();
    catalog.forget(table.name());
    if (!(thrown instanceof SQLException sql)) {
      return RollcallException.of(thrown);
    }
    // A batch's own message would quote the row.
    SQLException cause = requireNonNullElse(sql.getNextException(), sql);
    String state = requireNonNullElse(cause.getSQLState(), "");
    String reason = catalog.source().reason(cause);
    if (creating
        && (TABLE_EXISTS.contains(state)
            || state.equals("23505")
            || reason.contains("already exists"))) {
      return StagedWrite.exists(table.name(), false);
    }
    ErrorCode code = ErrorCode.SOURCE_FAILURE;
    if (state.startsWith("23") || reason.contains("SQLITE_CONSTRAINT")) {
      code = ErrorCode.CONSTRAINT;
    } else if (state.startsWith("22")) {
      code = ErrorCode.DATA;
    }
    return code.error("Table %s cannot be written: %s.", table.name(), reason);
  }
}
