package io.rollcall.internal.catalog;

import io.rollcall.internal.protocol.Cancellation;
import io.rollcall.internal.protocol.MemoryBudget;
import java.time.Instant;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** One run of one statement: what every layer needs to know of it. Thread-safe. */
public final class Execution {
  private static final int MAX_WARNINGS = 2000;

  private final String id;
  private final Rights rights;
  private final Settings settings;
  private final MemoryBudget budget;
  private final Instant startedAt;
  private final Cancellation cancellation = new Cancellation();
  private final Set<String> warnings = new LinkedHashSet<>();
  private final Set<String> shortfalls = new LinkedHashSet<>();
  private final Set<String> missingNodes = new HashSet<>();
  private final Set<String> blindNodes = new HashSet<>();

  /** For the server's own work. */
  public Execution(String id, Settings settings, MemoryBudget budget) {
    this(id, Rights.UNRESTRICTED, settings, budget);
  }

  public Execution(String id, Rights rights, Settings settings, MemoryBudget budget) {
    this(id, rights, settings, budget, Instant.now());
  }

  public Execution(
      String id, Rights rights, Settings settings, MemoryBudget budget, Instant startedAt) {
    this.startedAt = startedAt;
    this.rights = rights;
    this.id = id;
    this.settings = settings;
    this.budget = budget;
  }

  /** The statement's id in {@code cluster.processlist}. */
  public String id() {
    return id;
  }

  public Rights rights() {
    return rights;
  }

  public Settings settings() {
    return settings;
  }

  public MemoryBudget budget() {
    return budget;
  }

  /** What {@code now()} is throughout the statement. */
  public Instant startedAt() {
    return startedAt;
  }

  public Cancellation cancellation() {
    return cancellation;
  }

  /** Tells the user one sentence, once however often it is said. */
  public synchronized void warn(String sentence) {
    warnings.add(warnings.size() < MAX_WARNINGS ? sentence : "Further warnings were left out.");
  }

  /**
   * Warns that the answer may lack rows or values. Whatever could not see all of its table says so
   * here, with the remedy, so that nobody takes the answer for an all-clear.
   */
  public synchronized void warnShort(String sentence) {
    warn(sentence);
    if (shortfalls.size() < MAX_WARNINGS) {
      shortfalls.add(sentence);
    }
  }

  /** Notes a missing node of which the caller has warned, or will. */
  public synchronized void lacks(String nodeId) {
    missingNodes.add(nodeId);
  }

  /** Warns that the answer lacks the rows of those nodes. */
  public synchronized void warnMissing(Collection<String> nodeIds, String sentence) {
    missingNodes.addAll(nodeIds);
    warnShort(sentence);
  }

  /** Warns that those nodes answered, but could not see all of a table. */
  public synchronized void warnBlind(Collection<String> nodeIds, String sentence) {
    blindNodes.addAll(nodeIds);
    warnShort(sentence);
  }

  /** Whether the answer may lack something. It is final once the result has been closed. */
  public synchronized boolean isShort() {
    return !shortfalls.isEmpty() || !missingNodes.isEmpty();
  }

  /** Those of the warnings that say why the answer is short. */
  public synchronized List<String> shortfalls() {
    return List.copyOf(shortfalls);
  }

  public synchronized Set<String> missingNodes() {
    return Set.copyOf(missingNodes);
  }

  public synchronized Set<String> blindNodes() {
    return Set.copyOf(blindNodes);
  }

  /** All warnings so far, oldest first. */
  public synchronized List<String> warnings() {
    return List.copyOf(warnings);
  }
}
