package io.rollcall.tck.kernels;

import static io.rollcall.internal.executor.expression.Expressions.call;
import static io.rollcall.internal.executor.expression.Expressions.cast;
import static io.rollcall.internal.executor.expression.Expressions.column;
import static io.rollcall.internal.executor.expression.Expressions.literal;
import static io.rollcall.internal.protocol.DataType.BIGINT;
import static io.rollcall.internal.protocol.DataType.BOOLEAN;
import static io.rollcall.internal.protocol.DataType.DOUBLE;
import static io.rollcall.internal.protocol.DataType.INTEGER;
import static io.rollcall.internal.protocol.DataType.VARCHAR;

import io.rollcall.internal.executor.Operators;
import io.rollcall.internal.executor.expression.Expressions;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.wire.AggregateCall;
import io.rollcall.internal.protocol.wire.Expression;
import io.rollcall.internal.protocol.wire.Operator;
import io.rollcall.internal.protocol.wire.SortKey;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;

/** Operators over an event log's chunks. */
public class ExecutorKernels extends Kernels {
  private static final AggregateCall COUNT =
      AggregateCall.newBuilder().setFunction("count").setResultType(BIGINT.toWire()).build();

  @Benchmark
  public long filterNumbers() {
    Expression failed = call("ge", BOOLEAN, column(0, INTEGER), literal(500L, INTEGER));
    Expression slow = call("gt", BOOLEAN, column(1, DOUBLE), literal(100.0, DOUBLE));
    return run(log, columns(STATUS, LATENCY), Operators.filter(call("and", BOOLEAN, failed, slow)));
  }

  @Benchmark
  public long filterText() {
    Expression one = call("eq", BOOLEAN, column(0, VARCHAR), Expressions.text("/api/v1/r7"));
    return run(log, columns(ENDPOINT), Operators.filter(one));
  }

  @Benchmark
  public long groupByText() {
    return run(
        log,
        columns(ENDPOINT, LATENCY, BYTES),
        group(List.of(0), COUNT, aggregate("avg", 1, DOUBLE), aggregate("sum", 2, BIGINT)));
  }

  @Benchmark
  public long groupByTwoKeys() {
    return run(log, columns(ENDPOINT, SHARD), group(List.of(0, 1), COUNT));
  }

  @Benchmark
  public long groupBySmallIntegers() {
    return run(
        log, columns(STATUS, LATENCY), group(List.of(0), COUNT, aggregate("max", 1, DOUBLE)));
  }

  @Benchmark
  public long groupBy100000Integers() {
    return run(log, columns(USER_ID, BYTES), group(List.of(0), aggregate("sum", 1, BIGINT)));
  }

  @Benchmark
  public long groupBy300000Pairs() {
    return run(log, columns(USER_ID, SHARD), group(List.of(0, 1), COUNT));
  }

  @Benchmark
  public long sumOfDecimalProducts() {
    DataType price = DataType.decimal(15, 2);
    DataType total = DataType.decimal(38, 4);
    Expression product =
        call("multiply", total, cast(column(0, BIGINT), price), cast(column(1, INTEGER), price));
    return run(
        log,
        columns(BYTES, STATUS),
        Operators.project(List.of(product)),
        group(List.of(), aggregate("sum", 0, total)));
  }

  @Benchmark
  public long topTenOfRandom() {
    return run(log, columns(LATENCY, ID), descending(Expressions.bigint(10)));
  }

  @Benchmark
  public long topTenOfRising() {
    return run(log, columns(TS, ID), descending(Expressions.bigint(10)));
  }

  @Benchmark
  public long sortAll() {
    return run(log, columns(LATENCY, ID), descending(null));
  }

  private static Operator descending(@Nullable Expression limit) {
    return Operators.sort(
        List.of(SortKey.newBuilder().setColumn(0).setDescending(true).build()), limit, true);
  }

  private static Operator group(List<Integer> keys, AggregateCall... calls) {
    return Operators.aggregate(keys, List.of(calls), true);
  }

  private static AggregateCall aggregate(String function, int input, DataType type) {
    return AggregateCall.newBuilder()
        .setFunction(function)
        .addInputs(input)
        .addArgumentTypes(type.toWire())
        .setResultType(type.toWire())
        .build();
  }
}
