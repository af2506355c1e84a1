package io.rollcall.internal.catalog;

import io.rollcall.internal.protocol.Cancellation;
import io.rollcall.internal.protocol.MemoryBudget;
import java.time.Instant;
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
  private final Instant startedAt = Instant.now();
  private final Cancellation cancellation = new Cancellation();
  private final Set<String> warnings = new LinkedHashSet<>();
  private final Set<String> missingNodes = new HashSet<>();

  /** For the server's own work. */
  public Execution(String id, Settings settings, MemoryBudget budget) {
    this(id, Rights.UNRESTRICTED, settings, budget);
  }

  public Execution(String id, Rights rights, Settings settings, MemoryBudget budget) {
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

  /** Notes that a partial answer lacks a node's rows. */
  public synchronized void lacks(String nodeId) {
    missingNodes.add(nodeId);
  }

  public synchronized Set<String> missingNodes() {
    return Set.copyOf(missingNodes);
  }

  /** All warnings so far, oldest first. */
  public synchronized List<String> warnings() {
    return List.copyOf(warnings);
  }
}
