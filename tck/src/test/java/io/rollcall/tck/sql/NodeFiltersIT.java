package io.rollcall.tck.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.rollcall.tck.harness.ChildJvm;
import java.io.File;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * What subqueries, joins, windows and functions in FROM leave to the nodes. The seeded rows have
 * NULLs and ties, and node c has none. With {@code -Dolder.node=JAR}, a further node runs that jar
 * of an earlier release.
 */
class NodeFiltersIT {
  private static final Random RANDOM = new Random(Long.getLong("seed", 1));
  private static final int ROWS = 20_000;

  private static Fleet fleet;
  private static ChildJvm older;
  private static Connection pushing;
  private static Connection plain;

  record Sale(int id, Integer shop, String item, Integer amount, String tags) {}

  record Shop(Integer id, String region) {}

  @BeforeAll
  static void start() throws SQLException {
    fleet = new Fleet();
    for (String node : Fleet.NODE_IDS) {
      int first = Fleet.NODE_IDS.indexOf(node) * ROWS;
      List<Sale> sales =
          IntStream.range(0, node.equals("c") ? 0 : ROWS).mapToObj(i -> sale(first + i)).toList();
      fleet.node(node).publish("sales", Sale.class, () -> sales);
    }
    List<Shop> shops =
        Stream.concat(
                IntStream.range(0, 60).mapToObj(i -> new Shop(i % 50, "r" + i % 25)),
                Stream.of(new Shop(null, "r1")))
            .toList();
    fleet.node("c").publish("shops", Shop.class, () -> shops);
    fleet.awaitTables();
    pushing = fleet.connect(true);
    plain = fleet.connect(false);
    if (System.getProperty("older.node") != null) {
      join(System.getProperty("older.node"));
    }
  }

  private static void join(String jar) {
    String classes = OlderSales.class.getProtectionDomain().getCodeSource().getLocation().getPath();
    older =
        ChildJvm.start(
            OlderSales.class, List.of("-cp", jar + File.pathSeparator + classes), fleet.address());
    await()
        .atMost(Duration.ofMinutes(1))
        .until(
            () ->
                Answer.of(plain, "SELECT id FROM sales WHERE node_id = 'older'").rows().size()
                    == OlderSales.ROWS);
  }

  private static Sale sale(int id) {
    return new Sale(
        id,
        below(50),
        "i" + RANDOM.nextInt(7),
        below(2000),
        "t" + RANDOM.nextInt(3) + ",u" + RANDOM.nextInt(3));
  }

  private static Integer below(int bound) {
    return RANDOM.nextInt(500) == 0 ? null : RANDOM.nextInt(bound);
  }

  @AfterAll
  static void stop() throws SQLException {
    pushing.close();
    plain.close();
    if (older != null) {
      older.close();
    }
    fleet.close();
  }

  /** The first text is part of a step that nodes run. */
  @ParameterizedTest(name = "{1}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          > value1    | SELECT item, count(*) FROM sales WHERE amount > (SELECT 1.9 * avg(amount) FROM sales) GROUP BY 1
          = value2    | SELECT id FROM sales WHERE amount = (SELECT min(amount) FROM sales WHERE amount > (SELECT min(amount) FROM sales))
          = value1    | SELECT id FROM sales WHERE shop = (SELECT id FROM shops WHERE region = 'none' ORDER BY id LIMIT 1)
          value1      | SELECT count(*) FILTER (WHERE amount < (SELECT max(id) FROM shops)) FROM sales
          value1      | SELECT id FROM sales WHERE amount < length(sha1('a')) / 4
          shop IN (   | SELECT s.id, amount FROM sales s JOIN shops p ON p.id = s.shop WHERE region = 'r1'
          shop IN (   | SELECT id FROM sales WHERE shop IN (SELECT id FROM shops WHERE region = 'r2')
          IN (NULL)   | SELECT id FROM sales WHERE shop IN (SELECT id FROM shops WHERE region = 'none')
          shop IN (   | SELECT s.id, p.id FROM sales s RIGHT JOIN (SELECT * FROM shops WHERE region = 'r1') p ON p.id = s.shop
          shop IN (   | SELECT s.id, q.region FROM sales s LEFT JOIN shops q ON q.id = s.amount JOIN shops p ON p.id = s.shop WHERE p.region = 'r3'
          group by    | SELECT item, sum(amount) FROM sales WHERE shop IN (SELECT id FROM shops WHERE region <> 'r1') GROUP BY 1
          group by    | SELECT item, count(*) FROM sales s WHERE NOT EXISTS (SELECT 1 FROM shops p WHERE p.id = s.shop AND region < 'r2') GROUP BY 1
          group by    | SELECT p.region, q.region, avg(amount) FROM sales s LEFT JOIN shops p ON p.id = s.shop LEFT JOIN shops q ON q.id = s.shop + 1 WHERE coalesce(q.region, '') <> 'r4' GROUP BY 1, 2
          Unnest      | SELECT tag, count(*), max(amount) FROM sales, unnest(string_to_array(tags, ',')) tag WHERE tag <> 't1' GROUP BY 1
          Unnest      | SELECT id, tag FROM sales, unnest(string_to_array(tags, ',')) tag WHERE concat(tag, amount) = 'u17'
          Unnest      | SELECT n, count(*) FROM sales LEFT JOIN LATERAL unnest(CASE WHEN shop > 40 THEN ARRAY[shop, NULL, amount / 100] WHEN shop > 20 THEN CAST('{}' AS integer[]) END) n ON true GROUP BY 1
          Unnest      | SELECT a, b, count(*) FROM sales, unnest(string_to_array(tags, ',')) a, unnest(string_to_array(repeat(concat(a, ','), CASE WHEN id < 9 THEN 5000 ELSE 1 END), ',')) b GROUP BY 1, 2
          group by    | SELECT place, tag, count(*) FROM sales, unnest(string_to_array(tags, ',')) WITH ORDINALITY u (tag, place) GROUP BY 1, 2
          Unnest      | SELECT regexp_split_to_table(tags, ','), count(*) FROM sales GROUP BY 1
          TopNPerPartition | SELECT DISTINCT ON (item) item, id FROM sales ORDER BY item, id DESC
          TopNPerPartition | SELECT DISTINCT ON (shop) shop FROM sales
          TopNPerPartition | SELECT * FROM (SELECT shop, amount, row_number() OVER (PARTITION BY shop ORDER BY amount DESC) AS place FROM sales) t WHERE place <= 3
          TopNPerPartition | SELECT id, item, rank() OVER (PARTITION BY item ORDER BY amount / 20 NULLS FIRST) AS place FROM sales QUALIFY place < 60
          TopNPerPartition | SELECT id FROM sales QUALIFY row_number() OVER (PARTITION BY item, tags ORDER BY amount DESC NULLS LAST, id) = 2
          TopNPerPartition | SELECT id FROM sales QUALIFY rank() OVER (ORDER BY item DESC, amount) <= 5
          """)
  void nodesSendLessAndTheAnswerStays(String step, String query) throws SQLException {
    assertSameAnswer(query);
    Answer plan = Answer.of(pushing, "EXPLAIN ANALYZE " + query);
    assertThat(plan.lines()).anyMatch(line -> line.contains("| node |") && line.contains(step));
    assertThat(bytesOf(plan))
        .as(String.join("\n", plan.lines()))
        .isLessThan(bytesOf(Answer.of(plain, "EXPLAIN ANALYZE " + query)) / 5);
  }

  @ParameterizedTest(name = "{1}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          IN (        | SELECT s.id FROM sales s LEFT JOIN (SELECT * FROM shops WHERE region = 'r1') p ON p.id = s.shop
          IN (        | SELECT s.id FROM sales s JOIN shops p ON p.id IS NOT DISTINCT FROM s.shop WHERE region = 'r1'
          IN (        | SELECT s.id FROM (SELECT * FROM sales ORDER BY id LIMIT 900) s JOIN shops p ON p.id = s.shop WHERE region = 'r1'
          IN (        | SELECT a.id FROM sales a JOIN sales b ON a.id = b.id WHERE b.item = 'i1'
          value1      | SELECT id FROM sales s WHERE amount = (SELECT max(amount) FROM sales WHERE shop = s.shop)
          value1      | SELECT id FROM sales WHERE id < 0 AND amount = (SELECT amount FROM sales)
          value1      | SELECT id FROM sales WHERE CASE WHEN id < 0 THEN acos(1 / 0) > 0 ELSE id < 5 END
          TopNPerPartition | SELECT id, count(*) OVER (PARTITION BY item) FROM sales QUALIFY row_number() OVER (PARTITION BY item ORDER BY id) = 1
          TopNPerPartition | SELECT id FROM sales QUALIFY row_number() OVER (PARTITION BY item ORDER BY id) = 1 OR id = 777
          """)
  void aStepThatCouldChangeTheAnswerIsNotTaken(String step, String query) throws SQLException {
    assertSameAnswer(query);
    assertThat(Answer.of(pushing, "EXPLAIN ANALYZE " + query).lines())
        .noneMatch(line -> line.contains(step));
  }

  @ParameterizedTest
  @CsvSource({"id / 2, 1", "item, 500", "shop, 0", "shop, 33"})
  void manyPartitionsOrPlacesChangeNoAnswer(String partition, int places) throws SQLException {
    assertSameAnswer(
        "SELECT id FROM sales QUALIFY row_number() OVER (PARTITION BY %s ORDER BY amount, id) <= %d"
            .formatted(partition, places));
  }

  @Test
  void aFunctionOfTheCatalogIsATableOfItsName() throws SQLException {
    String query = "SELECT count(*) FROM jvm.allocations(%s) a WHERE node_id = 'c' AND a.bytes < 0";
    assertThat(Answer.of(pushing, "EXPLAIN " + query.formatted("INTERVAL '5' SECOND")).lines())
        .anyMatch(line -> line.contains("PartialAggregate"))
        .anyMatch(line -> line.contains("nodes where node_id"));
    assertThat(Answer.of(pushing, query.formatted("'1 second'")).lines()).containsExactly("0");
    assertThatThrownBy(() -> Answer.of(pushing, query.formatted("'1 month'")))
        .isInstanceOfSatisfying(
            SQLException.class, e -> assertThat(e.getSQLState()).startsWith("22"));
  }

  private static void assertSameAnswer(String query) throws SQLException {
    assertThat(Answer.of(pushing, query).lines().stream().sorted().toList())
        .isEqualTo(Answer.of(plain, query).lines().stream().sorted().toList());
  }

  private static long bytesOf(Answer plan) {
    int bytes = plan.labels().indexOf("bytes");
    return plan.rows().stream()
        .filter(row -> row.get(0).toString().endsWith("Gather"))
        .mapToLong(row -> (Long) row.get(bytes))
        .sum();
  }
}
