package io.rollcall.internal.executor;

import io.rollcall.internal.executor.expression.ExpressionCompiler;
import io.rollcall.internal.executor.expression.Expressions;
import io.rollcall.internal.executor.rows.RowBuffer;
import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.BatchCodec;
import io.rollcall.internal.protocol.BatchSource;
import io.rollcall.internal.protocol.Cancellation;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.MemoryBudget;
import io.rollcall.internal.protocol.TextVector;
import io.rollcall.internal.protocol.Vector;
import io.rollcall.internal.protocol.wire.AggregateCall;
import io.rollcall.internal.protocol.wire.EncodedBatch;
import io.rollcall.internal.protocol.wire.Expression;
import io.rollcall.internal.protocol.wire.Operator;
import io.rollcall.internal.protocol.wire.SortKey;
import io.rollcall.internal.protocol.wire.TypeSpec;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.BiConsumer;

/**
 * Runs the commonest operators over made-up rows, so that their classes are loaded before a
 * statement needs them.
 */
public final class Rehearsal {
  /** For smaller tables, a statement is quick even in the interpreter. */
  public static final long WORTH_ROWS = 100_000;

  private static final int ROWS = 128;
  private static final int NAMES = 12;
  private static final int BUDGET_BYTES = 4 << 20;
  private static final List<DataType> TYPES =
      List.of(
          DataType.TIMESTAMPTZ,
          DataType.BIGINT,
          DataType.BIGINT,
          DataType.DOUBLE,
          DataType.VARCHAR);
  private static final int TIME = 0;
  private static final int CODE = 1;
  private static final int ID = 2;
  private static final int AMOUNT = 3;
  private static final int NAME = 4;

  private Rehearsal() {}

  /** Each plan takes that many batches, and its result is encoded for the receiver. */
  public static void run(
      int batches, Cancellation cancellation, BiConsumer<EncodedBatch, List<DataType>> receiver) {
    List<Batch> input = Collections.nCopies(batches, madeUpRows());
    for (List<Operator> operators : plans()) {
      Pipeline pipeline = Pipeline.check(TYPES, operators, ExpressionCompiler.STANDARD);
      try (BatchSource result =
          pipeline.open(BatchSource.of(input), new MemoryBudget(BUDGET_BYTES, ""), cancellation)) {
        for (Batch batch = result.next(); batch != null; batch = result.next()) {
          receiver.accept(BatchCodec.encode(batch), pipeline.outputTypes());
        }
      }
    }
  }

  private static List<List<Operator>> plans() {
    List<Expression> columns = Expressions.columns(TYPES);
    List<Expression> byMinute = new ArrayList<>(columns);
    byMinute.set(
        TIME,
        Expressions.call(
            "floor_time", TYPES.get(TIME), columns.get(TIME), Expressions.text("MINUTE")));
    Expression failed =
        Expressions.call("ge", DataType.BOOLEAN, columns.get(CODE), Expressions.bigint(2));
    SortKey largest = SortKey.newBuilder().setColumn(AMOUNT).setDescending(true).build();
    return List.of(
        List.of(grouped(List.of(NAME), of("avg", AMOUNT), of("sum", CODE), of("max", AMOUNT))),
        List.of(Operators.filter(failed), grouped(List.of(ID), of("count", ID))),
        List.of(Operators.project(byMinute), grouped(List.of(TIME, CODE))),
        List.of(Operators.sort(List.of(largest), Expressions.bigint(3), true)));
  }

  private static Operator grouped(List<Integer> keys, AggregateCall... calls) {
    return Operators.aggregate(keys, List.of(calls), true);
  }

  private static AggregateCall of(String function, int column) {
    TypeSpec type = TYPES.get(column).toWire();
    return AggregateCall.newBuilder()
        .setFunction(function)
        .addInputs(column)
        .addArgumentTypes(type)
        .setResultType(type)
        .build();
  }

  private static Batch madeUpRows() {
    Vector[] columns = RowBuffer.vectors(TYPES);
    Arrays.stream(columns).forEach(column -> column.reset(ROWS));
    TextVector names = (TextVector) columns[NAME];
    SplittableRandom random = new SplittableRandom(1);
    for (int row = 0; row < ROWS; row++) {
      columns[TIME].set(row, Instant.ofEpochSecond(row));
      columns[CODE].set(row, random.nextInt(4));
      columns[ID].set(row, random.nextLong());
      columns[AMOUNT].set(row, random.nextDouble());
      names.codes()[row] =
          row < NAMES ? names.addEntry(Integer.toString(row)) : random.nextInt(NAMES);
    }
    return Batch.of(columns, ROWS);
  }
}
