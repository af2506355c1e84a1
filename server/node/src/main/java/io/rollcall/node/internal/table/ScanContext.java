package io.rollcall.node.internal.table;

import io.rollcall.internal.protocol.Cancellation;
import io.rollcall.internal.protocol.MemoryBudget;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;

/** What a scan may use, and what it has to tell. */
public final class ScanContext {
  private final MemoryBudget budget;
  private final Cancellation cancellation = new Cancellation();
  private final AtomicLong steps = new AtomicLong();
  private final Set<String> warnings = new LinkedHashSet<>();
  private final List<String> unsent = new ArrayList<>();
  private final byte[] fingerprintKey;
  private Demand demand = Demand.EVERYTHING;

  public ScanContext(MemoryBudget budget) {
    this(budget, new byte[0]);
  }

  public ScanContext(MemoryBudget budget, byte[] fingerprintKey) {
    this.budget = budget;
    this.fingerprintKey = fingerprintKey.clone();
  }

  /** The key that the asking server gives all its nodes; empty if it gave none. */
  public byte[] fingerprintKey() {
    return fingerprintKey.clone();
  }

  public MemoryBudget budget() {
    return budget;
  }

  public Demand demand() {
    return demand;
  }

  /** Called before the scan opens. */
  public void narrowTo(Demand demand) {
    this.demand = demand;
  }

  public Cancellation cancellation() {
    return cancellation;
  }

  /** Notes that the work got further. Cheap enough for each row, as only its worker calls it. */
  public void advance() {
    steps.setOpaque(steps.getPlain() + 1);
  }

  /** Grows for as long as the work gets further. Any thread may ask. */
  public long steps() {
    return steps.getOpaque();
  }

  /** Tells the statement's user, once for each sentence. */
  public void warn(String sentence) {
    if (warnings.add(sentence)) {
      unsent.add(sentence);
    }
  }

  /** The warnings that are new since the last call. */
  public List<String> takeWarnings() {
    List<String> taken = List.copyOf(unsent);
    unsent.clear();
    return taken;
  }
}
