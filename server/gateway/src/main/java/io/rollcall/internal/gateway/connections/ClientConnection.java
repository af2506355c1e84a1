package io.rollcall.internal.gateway.connections;

import io.rollcall.internal.catalog.Execution;
import io.rollcall.internal.catalog.Rights;
import io.rollcall.internal.catalog.Settings;
import io.rollcall.internal.catalog.lookup.CatalogView;
import io.rollcall.internal.gateway.listings.ListingFilter;
import io.rollcall.internal.gateway.listings.Listings;
import io.rollcall.internal.protocol.Cancellation;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.Names;
import io.rollcall.internal.protocol.RollcallException;
import io.rollcall.internal.protocol.TableFilter;
import io.rollcall.internal.protocol.wire.client.Expectation;
import io.rollcall.internal.sql.Description;
import io.rollcall.internal.sql.Result;
import io.rollcall.internal.sql.Session;
import io.rollcall.internal.sql.parse.TextLimits;
import io.rollcall.internal.sql.schema.Places;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** One client's session and open results. A result's id means nothing in another connection. */
public final class ClientConnection {
  private static final int MAX_RESULTS = 256;
  private static final List<String> QUERY_WORDS = List.of("select", "with", "values");

  private final StatementServices services;
  private final Workers workers;
  private final Supplier<String> statementIds;
  private final boolean pings;
  private final Session session;
  private final Map<Long, Cursor> cursors = new ConcurrentHashMap<>();
  private final Deque<Long> releasedEarly = new ArrayDeque<>();
  private final Set<Caller.Line> sockets = ConcurrentHashMap.newKeySet();
  private volatile long lastHeard = System.nanoTime();
  private boolean closed;

  /** An execution that has reached its first frame. */
  public record Started<T>(Cursor cursor, Frame<T> frame) {}

  ClientConnection(
      StatementServices services,
      Workers workers,
      Rights rights,
      Supplier<String> statementIds,
      boolean pings) {
    session = new Session(rights);
    this.services = services;
    this.workers = workers;
    this.statementIds = statementIds;
    this.pings = pings;
    services.defaults().changed().forEach((setting, value) -> session.set(setting.key(), value));
  }

  /** Takes only the names that it knows: a client's properties must not reach any library. */
  void configure(Map<String, String> properties) {
    Map<String, String> folded = new HashMap<>();
    properties.forEach((name, value) -> folded.put(Names.fold(name), value));
    folded.forEach(this::configure);
    // Last, and in this order: the rules decide what there is, and a schema is in a catalog.
    useCatalog(folded.getOrDefault("catalog", ""));
    if (folded.containsKey("schema")) {
      useSchema(folded.get("schema"));
    }
  }

  private void configure(String name, String value) {
    switch (name) {
      case "user", "password", "catalog", "schema" -> {}
      case "tables" ->
          session.showOnly(
              value.isBlank()
                  ? TableFilter.ALL
                  : TableFilter.parseWithCatalogs(TableFilter.split(value)));
      default -> session.set(name, value);
    }
  }

  public Rights rights() {
    return session.rights();
  }

  public Settings settings() {
    return session.settings();
  }

  /** Refuses an unknown name or an impossible value. */
  public void set(String name, String value) {
    session.set(name, value);
  }

  public String catalog() {
    return session.path().catalog();
  }

  public String schema() {
    return session.path().schema();
  }

  /** An empty name means the catalog's default schema. */
  public void useSchema(String name) {
    session.use(
        name.isEmpty() ? places().defaultSchema(catalog()) : places().schema(catalog(), name));
  }

  /** Moves to the catalog's default schema, unless the name is empty or that of the current one. */
  public void useCatalog(String name) {
    if (!name.isEmpty() && !Names.fold(name).equals(Names.fold(catalog()))) {
      session.use(places().defaultSchema(name));
    }
  }

  public void setReadOnly(boolean readOnly) {
    session.setReadOnly(readOnly);
  }

  private Places places() {
    return new Places(services.catalog().view(session.rules(), new Cancellation()));
  }

  public Description describe(String sql) {
    return workers.admit(() -> services.sql().describe(sql, session, services.budget()));
  }

  /**
   * Runs a statement up to its first frame. The observer gets the cursor before any work starts.
   */
  public <T> Started<T> execute(
      long resultId,
      Query query,
      int rowLimit,
      FrameEncoder<T> encoder,
      Caller caller,
      Consumer<Cursor> observer) {
    Execution execution = newExecution();
    Cursor cursor =
        register(
            resultId,
            new Cursor(
                execution,
                workers,
                query.timeoutMillis(),
                TextLimits.startsWith(query.sql(), "kill")));
    observer.accept(cursor);
    Supplier<Cursor.Outcome> begin =
        () -> services.cluster().statementBegan(execution, schema(), query.sql())::end;
    return start(
        resultId,
        cursor,
        () -> cursor.open(begin, () -> run(query, execution), rowLimit, encoder, caller));
  }

  private Cursor.Rows run(Query query, Execution execution) {
    if (query.batch()) {
      long[] counts =
          services.sql().executeBatch(query.sql(), query.bindings(), session, execution);
      return Cursor.Rows.written(Arrays.stream(counts).boxed().toList());
    }
    checkExpectation(query);
    Result result =
        services
            .sql()
            .execute(query.sql(), query.bindings().get(0), query.maxRows(), session, execution);
    if (result.returnsRows()) {
      return new Cursor.Rows(result.columns(), result, List.of());
    }
    result.close();
    return Cursor.Rows.written(List.of(result.updateCount()));
  }

  /** Opens the result of a method of DatabaseMetaData. */
  public <T> Started<T> list(
      long resultId,
      String method,
      ListingFilter filter,
      int rowLimit,
      FrameEncoder<T> encoder,
      Caller caller) {
    Execution execution = newExecution();
    Cursor cursor = register(resultId, new Cursor(execution, workers, 0, false));
    Supplier<Cursor.Rows> run =
        () -> {
          CatalogView visible = services.catalog().view(session.rules(), execution.cancellation());
          Listings.Listed listed = new Listings(visible, execution::warn).list(method, filter);
          return new Cursor.Rows(listed.columns(), listed.batches(), List.of());
        };
    return start(
        resultId,
        cursor,
        () -> cursor.open(() -> (rows, failure) -> {}, run, rowLimit, encoder, caller));
  }

  public Cursor cursor(long resultId) {
    Cursor cursor = cursors.get(resultId);
    if (cursor == null) {
      throw ErrorCode.INVALID_CURSOR.error(
          "The result was closed, or lay unread for too long; run the statement again.");
    }
    return cursor;
  }

  /** Stops the work for a result, if there is any, and frees it. */
  public void closeResult(long resultId) {
    Cursor cursor = cursors.remove(resultId);
    if (cursor != null) {
      cursor.close();
    }
  }

  /** A cancel travels on a socket of its own, so it may overtake the statement that it is for. */
  public void cancel(long resultId) {
    Cursor cursor;
    synchronized (this) {
      cursor = cursors.remove(resultId);
      if (cursor == null) {
        releasedEarly.addFirst(resultId);
        if (releasedEarly.size() > MAX_RESULTS) {
          releasedEarly.removeLast();
        }
        return;
      }
    }
    cursor.cancel(cancelled());
  }

  void heardFrom(Caller caller) {
    lastHeard = System.nanoTime();
    sockets.add(caller.socket());
  }

  boolean isSilentFor(Duration duration) {
    return System.nanoTime() - lastHeard > duration.toNanos()
        && cursors.values().stream().allMatch(cursor -> cursor.isIdleFor(duration));
  }

  long lastHeard() {
    return lastHeard;
  }

  /** Frees the results that the client has abandoned, and says whether it has abandoned all. */
  boolean reclaim(Leases leases) {
    sockets.removeIf(socket -> !socket.isOpen());
    boolean vanished = pings && sockets.isEmpty();
    boolean silent = isSilentFor(vanished ? leases.grace() : leases.result());
    cursors.forEach(
        (id, cursor) -> {
          // A client that pings will come back to its result, however long it pauses.
          boolean abandoned =
              (pings && !cursor.hasEnded()) ? silent : cursor.isIdleFor(leases.result());
          if (abandoned || (cursor.isComplete() && cursor.isIdleFor(leases.grace()))) {
            cursors.remove(id, cursor);
            cursor.cancel(ErrorCode.CANCELLED.error("The client abandoned the result."));
          }
        });
    return isSilentFor(vanished ? leases.result() : leases.connection());
  }

  void close() {
    synchronized (this) {
      closed = true;
    }
    List.copyOf(cursors.keySet()).forEach(this::closeResult);
  }

  private Execution newExecution() {
    return new Execution(
        statementIds.get(),
        rights(),
        session.settings(),
        services.budget(),
        services.clock().instant());
  }

  private synchronized Cursor register(long resultId, Cursor cursor) {
    if (closed) {
      throw Connections.unknown();
    }
    if (releasedEarly.contains(resultId)) {
      throw cancelled();
    }
    // The driver never releases a result that it has read to the end.
    cursors.forEach(
        (id, old) -> {
          if (pings && old.isComplete()) {
            closeResult(id);
          }
        });
    if (cursors.values().stream().filter(old -> !old.hasEnded()).count() >= MAX_RESULTS) {
      throw ErrorCode.LIMIT_EXCEEDED.error(
          "The connection already has %d unfinished results; close some.", MAX_RESULTS);
    }
    if (cursors.putIfAbsent(resultId, cursor) != null) {
      throw ErrorCode.INVALID_CURSOR.error("The statement is already running.");
    }
    return cursor;
  }

  private <T> Started<T> start(long resultId, Cursor cursor, Supplier<Frame<T>> open) {
    boolean more = false;
    try {
      Frame<T> frame = open.get();
      more = !frame.last();
      return new Started<>(cursor, frame);
    } finally {
      if (!more) {
        cursors.remove(resultId, cursor);
      }
    }
  }

  private void checkExpectation(Query query) {
    Expectation expected = query.expectation();
    if (expected == Expectation.EXPECT_ROWS
        && QUERY_WORDS.stream().noneMatch(word -> TextLimits.startsWith(query.sql(), word))
        && !returnsRows(query)) {
      throw ErrorCode.NOT_A_QUERY.error(
          "The statement returns no rows, so it was not run; use execute or executeUpdate.");
    }
    if (expected == Expectation.EXPECT_NO_ROWS && returnsRows(query)) {
      throw ErrorCode.UNEXPECTED_ROWS.error(
          "The statement returns rows, so it was not run; use execute or executeQuery.");
    }
  }

  private boolean returnsRows(Query query) {
    return services.sql().describe(query.sql(), session, services.budget()).returnsRows();
  }

  private static RollcallException cancelled() {
    return ErrorCode.CANCELLED.error("The statement was cancelled.");
  }
}
