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
 */
public record Part(
    String name,
    String holder,
    List<@Nullable String> partition,
    int bucket,
    long rows,
    long bytes) {
  public Part {
    partition = Collections.unmodifiableList(new ArrayList<>(partition));
  }
}
