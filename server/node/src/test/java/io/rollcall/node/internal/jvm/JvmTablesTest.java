package io.rollcall.node.internal.jvm;

import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import io.rollcall.node.internal.NodeRuntime;
import io.rollcall.node.internal.config.Host;
import io.rollcall.node.internal.table.Scans;
import java.sql.Connection;
import java.sql.SQLException;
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
  void everyTableButThatOfPoolsHasRowsInAnyJvm() {
    assertThat(JvmTables.all(Host.withDefaults()))
        .filteredOn(table -> !table.spec().name().equals("hikari_pools"))
        .allSatisfy(table -> assertThat(Scans.rows(table)).isNotEmpty());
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
                    ThreadsTable.create(),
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
    assertThat(Scans.rows(HistogramTable.create(), "class_name", "instances"))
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
      assertThat(Scans.rows(PoolsTable.create()))
          .containsExactlyInAnyOrderElementsOf(
              Stream.of("registered", "watched", "both")
                  .map(name -> List.<Object>of(name, 1L, 0L, 0L, 1L, 1L))
                  .toList());
      assertThat(List.of(one, two, three)).doesNotContainNull();
    }
    assertThat(Scans.rows(PoolsTable.create())).isEmpty();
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
