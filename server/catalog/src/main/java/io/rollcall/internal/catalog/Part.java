package io.rollcall.internal.catalog;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An immutable file or chunk of a stored table.
 *
 * @param name what its engine finds it by; no other part ever has it
 * @param holder the node that keeps it; empty for a file
 * @param partition the text of its value in each partition column
 * @param bucket 0 in a table without buckets
 * @param absentColumns how many of the table's last columns it lacks, as they were added later
 * @param times covers its values of {@code snapshot_at}; null if that is unknown, or one is NULL
 */
public record Part(
    String name,
    String holder,
    List<@Nullable String> partition,
    int bucket,
    long rows,
    long bytes,
    int absentColumns,
    @Nullable TimeSpan times) {
  public Part {
    partition = Collections.unmodifiableList(new ArrayList<>(partition));
  }

  /** As an engine gives it. */
  public Part(
      String name,
      String holder,
      List<@Nullable String> partition,
      int bucket,
      long rows,
      long bytes) {
    this(name, holder, partition, bucket, rows, bytes, 0, null);
  }

  public Part withTimes(@Nullable TimeSpan span) {
    return new Part(name, holder, partition, bucket, rows, bytes, absentColumns, span);
  }

  /** In a table that has gained so many columns. */
  public Part lacking(int columns) {
    return new Part(name, holder, partition, bucket, rows, bytes, absentColumns + columns, times);
  }
}
