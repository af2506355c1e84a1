package io.rollcall.internal.sql.plan;

import io.rollcall.internal.executor.keys.KeyTable;
import io.rollcall.internal.executor.operator.Concatenation;
import io.rollcall.internal.executor.operator.Spool;
import io.rollcall.internal.executor.rows.Selection;
import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.BatchSource;
import io.rollcall.internal.protocol.MemoryBudget;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * WITH RECURSIVE: the seed, then the step over the rows of the round before, until none are new.
 */
public record Recursion(String name, PlanNode seed, PlanNode step, boolean distinct)
    implements PlanNode {
  @Override
  public PlanOutput output() {
    return seed.output();
  }

  @Override
  public List<PlanNode> inputs() {
    return List.of(seed, step);
  }

  @Override
  public String label() {
    return "Recursion";
  }

  @Override
  public String info() {
    return name;
  }

  @Override
  public BatchSource open(PlanRun run) {
    Rounds rounds = new Rounds(this, run);
    return new Concatenation(rounds::next).closing(rounds::close);
  }

  /** The rows of the round before, as the step reads them. */
  public record PreviousRound(String name, PlanOutput output) implements PlanNode {
    @Override
    public List<PlanNode> inputs() {
      return List.of();
    }

    @Override
    public String label() {
      return "PreviousRound";
    }

    @Override
    public String info() {
      return name;
    }

    @Override
    public BatchSource open(PlanRun run) {
      return run.previousRound(name).reader();
    }
  }

  /**
   * Lets go of its input when it is closed. A round refers to the one before, and so to them all.
   */
  private static final class Forgetting implements BatchSource {
    private BatchSource input;

    Forgetting(BatchSource input) {
      this.input = input;
    }

    @Override
    public @Nullable Batch next() {
      return input.next();
    }

    @Override
    public void close() {
      input.close();
      input = BatchSource.of(List.of());
    }
  }

  private static final class Rounds {
    private final Recursion plan;
    private final PlanRun run;
    private final KeyTable seen;
    private final MemoryBudget.Reservation memory;
    private final Selection numbers = new Selection();
    private final Deque<Spool> latest = new ArrayDeque<>();

    Rounds(Recursion plan, PlanRun run) {
      this.plan = plan;
      this.run = run;
      seen = new KeyTable(plan.output().types());
      memory = run.resources().budget().reserve("A recursive query");
    }

    @Nullable BatchSource next() {
      Spool previous = latest.peekLast();
      if (previous != null && previous.drainsEmpty()) {
        return null;
      }
      if (latest.size() == 2) {
        latest.removeFirst().close();
      }
      BatchSource round =
          previous == null
              ? run.open(plan.seed)
              : run.afterRound(plan.name, previous).open(plan.step);
      latest.addLast(
          new Spool(
              new Forgetting(plan.distinct ? unseen(round) : round), run.resources().budget()));
      return latest.getLast().reader();
    }

    private BatchSource unseen(BatchSource round) {
      BatchSource filtered =
          () -> {
            for (Batch batch = round.next(); batch != null; batch = round.next()) {
              Batch firsts = seen.insert(batch, numbers.array(batch.span()));
              memory.resize(2 * seen.bytes());
              if (firsts.count() > 0) {
                return firsts;
              }
            }
            return null;
          };
      return filtered.closing(round::close);
    }

    void close() {
      latest.forEach(Spool::close);
      memory.close();
    }
  }
}
