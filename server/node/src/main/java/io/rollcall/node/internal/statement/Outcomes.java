package io.rollcall.node.internal.statement;

import java.sql.SQLException;
import java.util.Arrays;
import java.util.LongSummaryStatistics;
import org.jspecify.annotations.Nullable;

/** What the end of a JDBC execute method tells. */
public final class Outcomes {
  private static final String GENERAL_ERROR = "HY000";

  private Outcomes() {}

  /** The rows changed; null if the result does not say. */
  public static @Nullable Long rowsIn(@Nullable Object result) {
    if (result instanceof Number count) {
      return count.longValue() < 0 ? null : count.longValue();
    }
    LongSummaryStatistics batch;
    if (result instanceof int[] counts) {
      batch = Arrays.stream(counts).asLongStream().summaryStatistics();
    } else if (result instanceof long[] counts) {
      batch = Arrays.stream(counts).summaryStatistics();
    } else {
      return null;
    }
    return batch.getMin() < 0 ? null : batch.getSum();
  }

  /** Only the state is kept, since messages quote values. */
  public static String sqlStateOf(Throwable thrown) {
    String state = thrown instanceof SQLException failure ? failure.getSQLState() : null;
    return state == null ? GENERAL_ERROR : state;
  }
}
