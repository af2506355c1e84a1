package io.rollcall.internal.sql.translate;

import io.rollcall.internal.executor.time.Zone;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.function.Supplier;

/**
 * The time zone of the statement that this thread plans. Calcite passes no context of ours along,
 * and any cast may need the zone. Outside of planning it is UTC, in which casts only relabel.
 */
public final class PlanningZone {
  private static final ThreadLocal<ZoneId> CURRENT = ThreadLocal.withInitial(() -> ZoneOffset.UTC);

  private PlanningZone() {}

  public static <T> T during(ZoneId zone, Supplier<T> planning) {
    ZoneId outer = CURRENT.get();
    CURRENT.set(zone);
    try {
      return planning.get();
    } finally {
      CURRENT.set(outer);
    }
  }

  static Zone current() {
    return Zone.of(CURRENT.get());
  }
}
