package io.rollcall.internal.executor;

import static io.rollcall.internal.executor.expression.Expressions.call;
import static io.rollcall.internal.executor.expression.Expressions.column;
import static io.rollcall.internal.executor.expression.Expressions.text;
import static io.rollcall.internal.protocol.DataType.BIGINT;
import static io.rollcall.internal.protocol.DataType.INTEGER;
import static io.rollcall.internal.protocol.DataType.VARCHAR;
import static org.assertj.core.api.Assertions.assertThat;

import io.rollcall.internal.executor.expression.ExpressionCompiler;
import io.rollcall.internal.executor.keys.KeyTable;
import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.BatchSource;
import io.rollcall.internal.protocol.Cancellation;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.MemoryBudget;
import io.rollcall.internal.protocol.TextVector;
import io.rollcall.internal.protocol.Vector;
import io.rollcall.internal.protocol.wire.Expression;
import io.rollcall.internal.protocol.wire.Operator;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The short cuts for values that repeat give what plain loops give, also once they give up. */
class RepeatedValuesTest {
  private static final List<DataType> TYPES = List.of(VARCHAR, VARCHAR, BIGINT);

  @ParameterizedTest
  @ValueSource(ints = {3, 700, 30_000, 1_000_000})
  void groupsAreNumberedByTheirFirstRows(int values) {
    for (List<Integer> keys : List.of(List.of(2), List.of(0, 1), List.of(1, 2, 0))) {
      KeyTable table = new KeyTable(keys.stream().map(TYPES::get).toList());
      Map<List<Object>, Integer> numbers = new HashMap<>();
      int[] groups = new int[Batch.MAX_ROWS];
      for (Batch whole : batches(values)) {
        Batch batch = whole.withColumns(keys.stream().map(whole::column).toArray(Vector[]::new));
        table.find(batch, groups);
        assertThat(atRows(batch, groups))
            .isEqualTo(
                rows(batch).stream()
                    .map(key -> numbers.getOrDefault(key, KeyTable.ABSENT))
                    .toList());
        table.insert(batch, groups);
        assertThat(atRows(batch, groups))
            .isEqualTo(
                rows(batch).stream()
                    .map(key -> numbers.computeIfAbsent(key, first -> numbers.size()))
                    .toList());
      }
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {3, 700, 1_000_000})
  void functionsOfTextGiveEachRowItsOwnValue(int values) {
    Expression text = column(0, VARCHAR);
    Expression ending = call("regexp_substring", VARCHAR, text, text("[1-5]$"));
    Operator project =
        Operators.project(
            List.of(
                ending,
                call("length", INTEGER, text),
                call("coalesce", VARCHAR, ending, column(1, VARCHAR), text("none"))));
    List<Batch> batches = batches(values);
    BatchSource run =
        Pipeline.check(TYPES, List.of(project), ExpressionCompiler.STANDARD)
            .open(BatchSource.of(batches), new MemoryBudget(1 << 25, ""), new Cancellation());
    for (Batch batch : batches) {
      assertThat(rows(run.next()))
          .isEqualTo(rows(batch).stream().map(RepeatedValuesTest::expected).toList());
    }
  }

  private static List<Object> expected(List<Object> row) {
    String text = (String) row.get(0);
    char last = text == null ? ' ' : text.charAt(text.length() - 1);
    String ending = last >= '1' && last <= '5' ? String.valueOf(last) : null;
    return Arrays.asList(
        ending,
        text == null ? null : (Object) (long) text.length(),
        ending != null ? ending : row.get(1) != null ? row.get(1) : "none");
  }

  /** Some are small, some filtered, and the later ones have NULLs. */
  private static List<Batch> batches(int values) {
    Random random = new Random(values);
    List<Batch> batches = new ArrayList<>();
    for (int b = 0; b < 30; b++) {
      int size = b % 5 == 4 ? 1 + random.nextInt(50) : Batch.MAX_ROWS;
      Vector[] columns = TYPES.stream().map(type -> Vector.of(type, size)).toArray(Vector[]::new);
      for (int c = 0; c < columns.length; c++) {
        Map<Integer, Integer> codes = new HashMap<>();
        for (int row = 0; row < size; row++) {
          int value = random.nextInt(c == 1 ? 40 : values);
          if (b > 15 && b % 2 == 0 && random.nextInt(9) == 0) {
            columns[c].setNull(row);
          } else if (columns[c] instanceof TextVector text) {
            text.codes()[row] = codes.computeIfAbsent(value, first -> text.addEntry("v" + first));
          } else {
            columns[c].set(row, value * 0x9E3779B97F4A7C15L);
          }
        }
      }
      int oneIn = b % 3 == 2 ? 2 : 1;
      int[] chosen =
          IntStream.range(0, size).filter(row -> row == 0 || random.nextInt(oneIn) == 0).toArray();
      batches.add(Batch.of(columns, size).select(chosen, chosen.length));
    }
    return batches;
  }

  private static List<List<Object>> rows(Batch batch) {
    return IntStream.range(0, batch.count()).mapToObj(batch::values).toList();
  }

  private static List<Integer> atRows(Batch batch, int[] byRow) {
    return IntStream.range(0, batch.count()).mapToObj(i -> byRow[batch.rows()[i]]).toList();
  }
}
