package io.rollcall.tck.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.rollcall.internal.catalog.Execution;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.sql.Result;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Whatever the server computes stops when it is cancelled, and counts what it holds. */
class RootOperatorsIT {
  private static final LocalSql SQL = new LocalSql(200_000);

  /** Each would run for minutes at least. The second that is promised has slack here. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT count(*) FROM app.n a, app.n b",
        "SELECT 1 FROM app.n a JOIN app.n b ON a.x % 2 = b.x % 2 AND a.x + b.x < 0",
        "SELECT 1 FROM app.n a FULL JOIN app.n b ON a.x + b.x < 0 WHERE a.x + b.x IS NOT DISTINCT FROM 0",
        "SELECT 1 FROM app.n a WHERE EXISTS (SELECT 1 FROM app.n b WHERE a.x + b.x < 0)",
        "SELECT sum((SELECT count(*) FROM app.n b WHERE b.x < a.x)) FROM app.n a",
        "SELECT a.x + b.x FROM app.n a, app.n b ORDER BY 1 LIMIT 1",
        "SELECT a.x - b.x FROM app.n a, app.n b EXCEPT SELECT 1",
        "SELECT sum(x) OVER (ORDER BY x ROWS BETWEEN CURRENT ROW AND 150000 FOLLOWING) FROM app.n",
        "SELECT median(x) OVER (ORDER BY x) FROM app.n",
        "SELECT lag(nullif(x, x)) IGNORE NULLS OVER (ORDER BY x) FROM app.n",
        "WITH RECURSIVE r (i) AS (SELECT 1 UNION ALL SELECT i FROM r) SELECT count(*) FROM r",
        "SELECT count(*) FROM app.n WHERE regexp_like(repeat('a', 5000) || s, '(.*a){300}b')",
        "SELECT count(regexp_replace(repeat('a', 5000) || s, 'a*b|a', '', 'g')) FROM app.n",
        "SELECT 1 FROM app.n a JOIN app.n b ON repeat('a', 5000) || a.s || b.s ~ '(.*a){300}b'",
        "SELECT count(sha256(repeat('a', 15000) || s)) FROM app.n, (VALUES 1, 2, 3, 4, 5, 6, 7, 8, 9)"
      })
  void cancelStopsIt(String query) throws InterruptedException {
    Execution execution = LocalSql.withBudget(1L << 28);
    Result result = SQL.start(query, execution);
    CompletableFuture<?> rows = CompletableFuture.runAsync(() -> LocalSql.drain(result));
    Thread.sleep(300);
    execution.cancellation().cancel(ErrorCode.CANCELLED.error("Enough."));
    assertThat(rows)
        .failsWithin(Duration.ofSeconds(5))
        .withThrowableThat()
        .withMessageContaining("Enough.");
    assertThat(execution.budget().used()).isZero();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "A join | SELECT 1 FROM app.n a JOIN (SELECT s FROM app.n) b ON a.s = b.s",
        "A join | SELECT 1 FROM (VALUES 1) v (i) WHERE i IN (SELECT x FROM app.n)",
        "A sort | SELECT x FROM app.n ORDER BY s",
        "An aggregate | SELECT DISTINCT s FROM app.n",
        "An aggregate | SELECT median(x) FROM app.n",
        "An aggregate | SELECT x FROM app.n INTERSECT SELECT 1",
        "A window function | SELECT sum(x) OVER () FROM app.n",
        "A window function | SELECT string_agg(s, ',') OVER (ORDER BY x) FROM app.n WHERE x < 2000",
        "A correlated subquery | SELECT (SELECT s FROM app.n WHERE x = i LIMIT 1) FROM (VALUES 1) v (i)",
        "A table that is read more | SELECT (SELECT count(*) FROM app.n WHERE x > i) FROM (VALUES 1) v (i)",
        "A recursive query | WITH RECURSIVE r (i) AS (SELECT x FROM app.n WHERE x < 1000 UNION SELECT i + 1000 FROM r) SELECT count(*) FROM r"
      })
  void theBudgetStopsIt(String holder, String query) {
    Execution execution = LocalSql.withBudget(1 << 20);
    assertThatThrownBy(() -> LocalSql.drain(SQL.start(query, execution)))
        .hasMessageStartingWith(holder)
        .hasMessageContaining("ask for less");
    assertThat(execution.budget().used()).isZero();
  }
}
