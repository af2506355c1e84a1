package io.rollcall.node.internal.statement;

import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.node.internal.table.BuiltIn;
import io.rollcall.node.internal.table.LogTable;
import io.rollcall.node.internal.table.NodeTable;
import io.rollcall.node.internal.table.ObjectTable;
import io.rollcall.node.internal.table.ScanContext;
import io.rollcall.node.internal.table.TableLayout;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The statements that run in this process: now, the slow ones, and their totals. Thread-safe. */
public final class StatementFeed {
  public static final String PROCESSLIST_ID = "cluster.processlist";

  private static final int SLOW_CAPACITY = 1000;
  private static final long KILL_PATIENCE_SECONDS = 5;

  /** Makes an id mean nothing on another node, or after a restart. */
  private final String idPrefix =
      HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextInt()) + "-";

  private final Set<Running> running = ConcurrentHashMap.newKeySet();
  private final AtomicLong lastNumber = new AtomicLong();
  private final LogTable slow = new LogTable(SlowStatement.LAYOUT, SLOW_CAPACITY);
  private final RecentTotals totals = new RecentTotals();
  private final Consumer<ScanContext> presentCaveats;
  private final Consumer<ScanContext> pastCaveats;

  /** Where statements come from. */
  public record Source(
      Feed feed, @Nullable String user, @Nullable String db, boolean keepsLiterals) {}

  /** Stops a running statement. It may block. */
  public interface Canceller {
    void cancel() throws SQLException;
  }

  private record Finished(
      Feed feed,
      Instant time,
      double millis,
      @Nullable String user,
      @Nullable String db,
      long digest,
      String query,
      String id,
      @Nullable Long rows,
      Boolean failed,
      @Nullable String sqlState)
      implements SlowStatement {}

  public StatementFeed() {
    this(context -> {}, context -> {});
  }

  /** The first warns the readers of running statements, and the second those of past ones. */
  public StatementFeed(Consumer<ScanContext> presentCaveats, Consumer<ScanContext> pastCaveats) {
    this.presentCaveats = presentCaveats;
    this.pastCaveats = pastCaveats;
    slow.warnWith(pastCaveats);
  }

  public List<NodeTable> tables() {
    return List.of(
        slow,
        ObjectTable.reading(
            processlistLayout(),
            (columns, context) -> {
              presentCaveats.accept(context);
              return running;
            }),
        ObjectTable.reading(
            Totals.LAYOUT,
            (columns, context) -> {
              pastCaveats.accept(context);
              return totals.read(context);
            }));
  }

  /**
   * Lists a statement until its end.
   *
   * @param id null to have one made
   * @param digest that of the text, which the caller may know from an earlier run
   * @param canceller null if KILL is not allowed
   */
  public Running began(
      @Nullable String id,
      Source source,
      RedactableSql text,
      long digest,
      @Nullable Canceller canceller) {
    Running statement = new Running(id, source, text, digest, canceller);
    running.add(statement);
    return statement;
  }

  /** The running statement with that id. */
  public Optional<Running> find(String id) {
    return running.stream().filter(statement -> statement.id().equals(id)).findAny();
  }

  /** A statement that has begun. */
  public final class Running {
    private final long number = lastNumber.incrementAndGet();
    private final long beganMillis = System.currentTimeMillis();
    private final long beganNanos = System.nanoTime();
    private final String thread = Thread.currentThread().getName();
    private final @Nullable String id;
    private final Source source;
    private final RedactableSql text;
    private final long digest;
    private final @Nullable Canceller canceller;
    private volatile @Nullable CountDownLatch killDone;

    private Running(
        @Nullable String id,
        Source source,
        RedactableSql text,
        long digest,
        @Nullable Canceller canceller) {
      this.id = id;
      this.source = source;
      this.text = text;
      this.digest = digest;
      this.canceller = canceller;
    }

    public boolean isOf(String user) {
      return user.equals(source.user());
    }

    /** Only the first call counts. The SQLSTATE is null if the statement succeeded. */
    public void end(Duration slowThreshold, @Nullable Long rows, @Nullable String sqlState) {
      Duration took = elapsed();
      if (!running.remove(this)) {
        return;
      }
      long now = System.currentTimeMillis();
      double millis = (double) took.toNanos() / 1e6;
      boolean failed = sqlState != null;
      Totals.Key key = new Totals.Key(source.feed(), source.user(), source.db(), digest);
      totals.rowFor(now, key, text).add(millis, rows, failed);
      if (took.compareTo(slowThreshold) >= 0) {
        slow.append(
            new Finished(
                source.feed(),
                Instant.ofEpochMilli(now),
                millis,
                source.user(),
                source.db(),
                digest,
                query(),
                id(),
                rows,
                failed,
                sqlState));
      }
      awaitKill();
    }

    /** Ends it without a record, as another feed has it. */
    public void discard() {
      running.remove(this);
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Running that && number == that.number;
    }

    /** An identity hash would cost the host more. */
    @Override
    public int hashCode() {
      return Long.hashCode(number);
    }

    /**
     * Cancels it, and returns whether it was still running. It may block, as a driver may.
     *
     * @throws RollcallException if it may not, or cannot, be cancelled
     */
    public synchronized boolean kill() {
      if (canceller == null) {
        throw ErrorCode.NOT_ALLOWED.error(
            "Its application allows KILL only after Node.builder().allowKill(true).");
      }
      CountDownLatch done = new CountDownLatch(1);
      killDone = done;
      try {
        if (!running.contains(this)) {
          return false;
        }
        canceller.cancel();
        return true;
      } catch (SQLException | RuntimeException e) {
        throw ErrorCode.NODE_FAILURE
            .error("Its driver could not cancel the statement (%.200s).", e)
            .causedBy(e);
      } finally {
        done.countDown();
      }
    }

    /** Databases cancel by connection, so a cancel that comes late would hit the next statement. */
    private void awaitKill() {
      CountDownLatch done = killDone;
      try {
        if (done != null && source.feed() == Feed.APPLICATION) {
          done.await(KILL_PATIENCE_SECONDS, TimeUnit.SECONDS);
        }
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
      }
    }

    private Duration elapsed() {
      return Duration.ofNanos(System.nanoTime() - beganNanos);
    }

    private String id() {
      return id == null ? idPrefix + number : id;
    }

    private String query() {
      return source.keepsLiterals()
          ? text.verbatim(SlowStatement.MAX_QUERY_LENGTH)
          : text.masked(SlowStatement.MAX_QUERY_LENGTH);
    }
  }

  public static TableLayout processlistLayout() {
    return new BuiltIn<>(Running.class)
        .column("id", String.class, Running::id, "The statement's id, which KILL takes")
        .column("user", String.class, row -> row.source.user(), "Who runs it")
        .column(
            "db",
            String.class,
            row -> row.source.db(),
            "The observed data source, or the schema of a Rollcall statement")
        .column(
            "time", Instant.class, row -> Instant.ofEpochMilli(row.beganMillis), "When it began")
        .column("duration_ms", Duration.class, Running::elapsed, "How long it has run")
        .column("digest", String.class, row -> RedactableSql.hex(row.digest), Remarks.DIGEST)
        .column("query", String.class, Running::query, Remarks.QUERY)
        .column("thread", String.class, row -> row.thread, "The name of the thread that began it")
        .column("feed", String.class, row -> row.source.feed().label(), "server or application")
        .column(
            "killable", Boolean.class, row -> row.canceller != null, "Whether its node allows KILL")
        .layout("cluster", "processlist", "The statements that each node is running now");
  }
}
