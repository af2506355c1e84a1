package io.rollcall.tck.engines;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/** Inserts, appends, self-overwrites and replacements of one table, all at once. */
public final class MixedWrites {
  private static final int WRITERS = 2;

  private final String table;
  private final String engine;
  private final Set<String> acknowledged = ConcurrentHashMap.newKeySet();
  private final AtomicInteger replacements = new AtomicInteger();

  public MixedWrites(String table, String engine) {
    this.table = table;
    this.engine = engine;
  }

  /** Clients take the URLs in turn. Every acknowledged row must be there exactly once. */
  public void check(List<String> urls, int rowsEach) throws Exception {
    long seed = Long.getLong("seed", 1);
    ExecutorService clients = Executors.newCachedThreadPool();
    try (Console sql = new Console(urls.get(0))) {
      sql.update("CREATE TABLE %s (id VARCHAR) USING %s".formatted(table, engine));
      sql.update("CREATE VIEW %1$s_view AS SELECT * FROM %1$s".formatted(table));
      List<Future<?>> writers = new ArrayList<>();
      List<Future<?>> replacers = new ArrayList<>();
      for (int i = 0; i < WRITERS; i++) {
        String url = urls.get(i % urls.size());
        Random random = new Random(seed + i);
        String prefix = "w" + i + "-";
        writers.add(clients.submit(() -> write(url, prefix, rowsEach, random)));
      }
      for (int i = 0; i < WRITERS; i++) {
        String url = urls.get(i % urls.size());
        Random random = new Random(-seed - i);
        replacers.add(clients.submit(() -> replace(url, writers, random)));
      }
      for (Future<?> client : Stream.concat(writers.stream(), replacers.stream()).toList()) {
        client.get();
      }
      assertThat(replacements).as("replacements that took effect").hasPositiveValue();
      assertThat(sql.rows("SELECT id FROM " + table))
          .hasSize(WRITERS * rowsEach)
          .containsExactlyInAnyOrderElementsOf(acknowledged);
      sql.update("DROP TABLE " + table);
    } finally {
      clients.shutdownNow();
    }
  }

  private boolean write(String url, String prefix, int rows, Random random) throws SQLException {
    try (Console sql = new Console(url)) {
      for (int row = 0; row < rows; row++) {
        String form =
            random.nextBoolean()
                ? "INSERT INTO %s VALUES ('%s')"
                : "CREATE OR APPEND TABLE %s AS SELECT '%s' AS id";
        sql.update(form.formatted(table, prefix + row));
        acknowledged.add(prefix + row);
      }
    }
    return true;
  }

  private boolean replace(String url, List<Future<?>> writers, Random random) throws SQLException {
    try (Console sql = new Console(url)) {
      while (!writers.stream().allMatch(Future::isDone)) {
        String head =
            random.nextBoolean()
                ? "INSERT OVERWRITE " + table
                : "CREATE OR REPLACE TABLE %s USING %s AS".formatted(table, engine);
        try {
          sql.update(head + " SELECT * FROM " + table + (random.nextBoolean() ? "_view" : ""));
          replacements.incrementAndGet();
        } catch (SQLException e) {
          assertThat(e.getSQLState()).as(e.getMessage()).isEqualTo("40001");
        }
      }
    }
    return true;
  }
}
