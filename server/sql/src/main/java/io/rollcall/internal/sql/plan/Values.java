package io.rollcall.internal.sql.plan;

import io.rollcall.internal.protocol.BatchSource;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rows written in the statement. */
public record Values(PlanOutput output, List<List<@Nullable Object>> rows) implements PlanNode {
  @Override
  public List<PlanNode> inputs() {
    return List.of();
  }

  @Override
  public String label() {
    return "Values";
  }

  @Override
  public String info() {
    return rows.size() == 1 ? "1 row" : rows.size() + " rows";
  }

  @Override
  public BatchSource open(PlanRun run) {
    return BatchSource.ofRows(output.types(), rows);
  }
}
