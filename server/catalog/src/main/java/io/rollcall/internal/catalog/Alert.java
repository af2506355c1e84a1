package io.rollcall.internal.catalog;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * CREATE ALERT.
 *
 * @param hold how long the condition must have had rows before the alert fires
 * @param target the name of a target in the configuration, if it is to be told
 */
public record Alert(
    String id,
    String name,
    Duration every,
    Duration hold,
    KeptQuery condition,
    @Nullable Capture capture,
    @Nullable String target) {
  /** Without a time to keep its rows, the table keeps them as it does already, or by default. */
  public record Capture(KeptQuery query, TableName into, @Nullable Duration keep) {}

  public Alert withId(String other) {
    return new Alert(other, name, every, hold, condition, capture, target);
  }
}
