package io.rollcall.node.internal.jvm;

import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import io.rollcall.internal.executor.expression.Expressions;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.wire.Expression;
import io.rollcall.node.internal.NodeRuntime;
import io.rollcall.node.internal.config.Host;
import io.rollcall.node.internal.reach.Reach;
import io.rollcall.node.internal.table.Demand;
import io.rollcall.node.internal.table.NodeTable;
import io.rollcall.node.internal.table.ScanContext;
import io.rollcall.node.internal.table.Scans;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class JvmTablesTest {
  record Marker(int n) {}

  @Test
  void everyBuiltInColumnHasARemark() {
    assertThat(NodeRuntime.builtInTables())
        .hasSizeGreaterThan(10)
        .allSatisfy(
            table -> {
              assertThat(table.remark()).isNotBlank();
              assertThat(table.columns())
                  .allSatisfy(
                      column ->
                          assertThat(column.remark())
                              .as(table.id() + "." + column.name())
                              .isNotBlank());
            });
  }

  @Test
  void withoutTheAgentATableHasRowsOrSaysWhatItCannotSee() {
    for (NodeTable table : JvmTables.all(Host.withDefaults())) {
      ScanContext context = Scans.context();
      List<List<Object>> rows = Scans.rows(table, context);
      String name = table.spec().name();
      switch (name) {
        case "collections", "executors" ->
            assertThat(context.takeWarnings()).singleElement().asString().contains("-javaagent");
        case "hikari_pools", "metrics" -> assertThat(context.takeWarnings()).as(name).isEmpty();
        case "gc_pauses" -> assertThat(context.takeWarnings()).hasSize(1);
        default -> assertThat(rows).as(name).isNotEmpty();
      }
      assertThat(context.budget().used()).as(name).isZero();
    }
  }

  @Test
  void aLoginInAThreadsNameIsMasked() throws InterruptedException {
    ReentrantLock lock = new ReentrantLock();
    Thread waiter = new Thread(() -> cross(lock, lock, new CountDownLatch(0)), "waiter");
    String name = Thread.currentThread().getName();
    Thread.currentThread().setName("amqp://app:Tulip4711@mq");
    lock.lock();
    try {
      waiter.start();
      while (waiter.getState() != Thread.State.WAITING) {
        Thread.sleep(5);
      }
      assertThat(Scans.rows(ThreadsTable.create(Host.withDefaults()), "name", "lock_owner"))
          .contains(List.of("waiter", "amqp://app:****@mq"))
          .noneMatch(row -> row.toString().contains("Tulip"));
    } finally {
      lock.unlock();
      Thread.currentThread().setName(name);
    }
  }

  @Test
  void pausesAreRecordedUntilTheTableCloses() throws InterruptedException {
    System.gc();
    System.gc();
    GcPausesTable table = new GcPausesTable();
    table.start();
    assertThat(Scans.rows(table, "cause")).isNotEmpty().allMatch(row -> row.get(0) == null);
    System.gc();
    List<List<Object>> explicit;
    do {
      Thread.sleep(5);
      explicit =
          Scans.rows(table, "cause", "before_bytes", "after_bytes").stream()
              .filter(row -> "System.gc()".equals(row.get(0)))
              .toList();
    } while (explicit.isEmpty());
    assertThat((Long) explicit.get(0).get(2)).isBetween(1L << 20, Runtime.getRuntime().maxMemory());
    assertThat(warningsSince(table, Instant.now().minusSeconds(3600))).hasSize(1);
    assertThat(warningsSince(table, Instant.now())).isEmpty();

    table.close();
    ScanContext context = Scans.context();
    Scans.rows(table, context);
    assertThat(context.takeWarnings()).hasSize(1);
  }

  private static List<String> warningsSince(NodeTable table, Instant time) {
    DataType type = table.spec().columns().get(0).type();
    Expression recent =
        Expressions.call(
            "gt", DataType.BOOLEAN, Expressions.column(0, type), Expressions.literal(time, type));
    ScanContext context = Scans.context();
    context.narrowTo(new Demand(List.of(recent), false));
    Scans.rows(table, context);
    return context.takeWarnings();
  }

  @Test
  void withoutTheAgentAPoolThatItCannotSeeIsToldOf() throws Exception {
    NodeTable table = PoolsTable.create(Host.withDefaults());
    try (HikariDataSource hidden = pool("hidden", false)) {
      hidden.getConnection().close();
      ScanContext context = Scans.context();
      assertThat(Scans.rows(table, context)).isEmpty();
      assertThat(context.takeWarnings()).singleElement().asString().contains("registerMbeans");
    }
    while (Reach.platformThreads().stream().anyMatch(each -> each.getName().startsWith("hidden"))) {
      Thread.sleep(5);
    }
  }

  @Test
  void aDeadlockShowsWithItsOwnersAndStacks() throws InterruptedException {
    ReentrantLock one = new ReentrantLock();
    ReentrantLock other = new ReentrantLock();
    CountDownLatch bothHeld = new CountDownLatch(2);
    Thread left = new Thread(() -> cross(one, other, bothHeld), "left");
    Thread right = new Thread(() -> cross(other, one, bothHeld), "right");
    left.start();
    right.start();
    try {
      List<List<Object>> stuck;
      do {
        Thread.sleep(10);
        stuck =
            Scans.rows(
                    ThreadsTable.create(Host.withDefaults()),
                    "deadlocked",
                    "name",
                    "lock_owner",
                    "lock_owner_id",
                    "stack",
                    "top_frame")
                .stream()
                .filter(row -> row.get(0).equals(true))
                .toList();
      } while (stuck.size() < 2);
      assertThat(stuck.stream().map(row -> row.subList(1, 4)))
          .containsExactlyInAnyOrder(
              List.of("left", "right", right.getId()), List.of("right", "left", left.getId()));
      assertThat((String) stuck.get(0).get(4))
          .startsWith(stuck.get(0).get(5) + "\n")
          .contains("JvmTablesTest.cross(");
    } finally {
      left.interrupt();
      right.interrupt();
    }
  }

  private static void cross(ReentrantLock first, ReentrantLock second, CountDownLatch bothHeld) {
    first.lock();
    try {
      bothHeld.countDown();
      bothHeld.await();
      second.lockInterruptibly();
    } catch (InterruptedException done) {
      // The test is over.
    } finally {
      first.unlock();
    }
  }

  @Test
  void theHistogramCountsLiveObjects() {
    Marker[] markers = IntStream.range(0, 1234).mapToObj(Marker::new).toArray(Marker[]::new);
    assertThat(Scans.rows(HistogramTable.create(Host.withDefaults()), "class_name", "instances"))
        .contains(
            List.of(Marker.class.getName(), 1234L), List.of(Marker.class.getName() + "[]", 1L))
        .anyMatch(row -> row.get(0).equals("byte[]"));
    assertThat(markers).hasSize(1234);
  }

  @Test
  void poolsAreListedOnceWhetherRegisteredOrObserved() throws SQLException {
    ObservedPools observed = new ObservedPools();
    try (HikariDataSource registered = pool("registered", true);
        HikariDataSource watched = pool("watched", false);
        HikariDataSource both = pool("both", true);
        HikariDataSource unstarted = pool("unstarted", false);
        Connection one = registered.getConnection();
        Connection two = watched.getConnection();
        Connection three = both.getConnection()) {
      List.of(watched, watched, both, unstarted).forEach(each -> observed.add("db", each));
      assertThat(Scans.rows(PoolsTable.create(Host.withDefaults())))
          .containsExactlyInAnyOrderElementsOf(
              Stream.of("registered", "watched", "both")
                  .map(name -> List.<Object>of(name, 1L, 0L, 0L, 1L, 1L))
                  .toList());
      assertThat(List.of(one, two, three)).doesNotContainNull();
    }
    assertThat(Scans.rows(PoolsTable.create(Host.withDefaults()))).isEmpty();
    observed.close();
    assertThat(MBeans.matching(ObservedPools.PATTERN)).isEmpty();
  }

  private static HikariDataSource pool(String name, boolean registerMBeans) {
    HikariDataSource pool = new HikariDataSource();
    pool.setJdbcUrl("jdbc:h2:mem:");
    pool.setPoolName(name);
    pool.setMaximumPoolSize(1);
    pool.setRegisterMbeans(registerMBeans);
    return pool;
  }
}
