package io.rollcall.internal.executor.expression;

import io.rollcall.internal.executor.memory.Workspace;
import io.rollcall.internal.executor.time.TemplateWriter;
import io.rollcall.internal.executor.time.TimeTemplate;
import io.rollcall.internal.executor.time.Zone;
import org.jspecify.annotations.Nullable;

/** Writes times by one template. Many rows share a day or an hour, so recent texts are kept. */
final class TimeTexts {
  private static final int SLOTS = 512;
  private static final int SLOT_BYTES = 16;
  private static final int TEXT_OVERHEAD = 48;

  private final TimeTemplate template;
  private final @Nullable Zone zone;
  private final Workspace workspace;
  private final long step;
  private final long[] keys = new long[SLOTS];
  private final int[] offsets = new int[SLOTS];
  private final @Nullable String[] texts = new String[SLOTS];

  /** Without a zone, the times are digits. */
  TimeTexts(TimeTemplate template, @Nullable Zone zone, Workspace workspace) {
    workspace.keep(SLOTS * SLOT_BYTES);
    this.template = template;
    this.zone = zone;
    this.workspace = workspace;
    step = template.step();
  }

  Stepwise.Steps steps() {
    return Stepwise.ofTime(step, zone == null ? Zone.UTC : zone);
  }

  String of(long time) {
    int offset = zone == null ? 0 : zone.offsetAt(time);
    long key = Math.floorDiv(time + 1000L * offset, step);
    int slot = (int) key & (SLOTS - 1);
    String known = texts[slot];
    if (known != null && keys[slot] == key && offsets[slot] == offset) {
      return known;
    }
    String text = TemplateWriter.ofTime(time, zone, template);
    workspace.keep(bytesOf(text) - bytesOf(known));
    keys[slot] = key;
    offsets[slot] = offset;
    texts[slot] = text;
    return text;
  }

  private static long bytesOf(@Nullable String text) {
    return text == null ? 0 : TEXT_OVERHEAD + (long) Character.BYTES * text.length();
  }
}
