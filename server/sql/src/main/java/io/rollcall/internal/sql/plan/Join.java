package io.rollcall.internal.sql.plan;

import io.rollcall.internal.executor.operator.HashJoin;
import io.rollcall.internal.executor.operator.JoinKey;
import io.rollcall.internal.executor.operator.JoinType;
import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.BatchSource;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.wire.Expression;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A hash join that holds its right input. The condition is over the left and right columns. */
public record Join(
    JoinType type,
    PlanNode left,
    PlanNode right,
    List<Key> keys,
    @Nullable Expression condition,
    List<KeyFilter> filters,
    PlanOutput output)
    implements PlanNode {
  /** Expressions of one type, each over its own input. */
  public record Key(Expression left, Expression right, boolean nullsMatch) {}

  @Override
  public List<PlanNode> inputs() {
    return List.of(left, right);
  }

  @Override
  public List<Expression> expressions() {
    return Stream.concat(
            keys.stream().flatMap(key -> Stream.of(key.left, key.right)),
            Stream.ofNullable(condition))
        .toList();
  }

  @Override
  public String label() {
    return keys.isEmpty() ? "NestedLoopJoin" : "HashJoin";
  }

  @Override
  public String info() {
    StringJoiner text = new StringJoiner(", ").add(type.name().toLowerCase(Locale.ROOT));
    keys.forEach(
        key ->
            text.add(
                PlanText.of(key.left, left.output().names())
                    + " = "
                    + PlanText.of(key.right, right.output().names())));
    return condition == null
        ? text.toString()
        : text.add(PlanText.of(condition, pair().names())).toString();
  }

  @Override
  public BatchSource open(PlanRun run) {
    return run.compiling(compile -> open(run, compile));
  }

  private BatchSource open(PlanRun run, PlanRun.Compile compile) {
    List<DataType> leftTypes = left.output().types();
    List<DataType> rightTypes = right.output().types();
    List<JoinKey> compiled =
        keys.stream()
            .map(
                key ->
                    new JoinKey(
                        compile.over(key.left, leftTypes),
                        compile.over(key.right, rightTypes),
                        key.nullsMatch))
            .toList();
    HashJoin.Plan plan =
        new HashJoin.Plan(
            type,
            leftTypes,
            rightTypes,
            compiled,
            condition == null ? null : compile.over(condition, pair().types()));
    List<KeyFilter.Keys> held =
        filters.stream()
            .map(filter -> filter.new Keys(compile.over(filter.held(), rightTypes)))
            .toList();
    BatchSource rows = run.open(right);
    BatchSource noted =
        () -> {
          Batch batch = rows.next();
          if (batch != null) {
            held.forEach(each -> each.add(batch));
          }
          return batch;
        };
    return new HashJoin(
        plan, () -> openLeft(run, held), noted.closing(rows::close), run.resources());
  }

  private BatchSource openLeft(PlanRun run, List<KeyFilter.Keys> held) {
    PlanRun narrowed = run;
    for (KeyFilter.Keys each : held) {
      narrowed = each.narrow(narrowed);
    }
    return narrowed.open(left);
  }

  private PlanOutput pair() {
    return left.output().concat(right.output(), 0);
  }
}
