package io.rollcall.internal.executor;

import static io.rollcall.internal.protocol.DataType.BIGINT;
import static io.rollcall.internal.protocol.DataType.DOUBLE;
import static io.rollcall.internal.protocol.DataType.VARCHAR;
import static org.assertj.core.api.Assertions.assertThat;

import io.rollcall.internal.executor.keys.KeyTable;
import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.TextVector;
import io.rollcall.internal.protocol.Vector;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Every way of numbering keys agrees with a map, also while it changes to another. */
class KeyTableTest {
  private static final List<DataType> TYPES =
      List.of(BIGINT, BIGINT, VARCHAR, VARCHAR, DOUBLE, DataType.decimal(38, 0));

  static IntStream seeds() {
    return IntStream.range(0, 60);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void keysAreNumberedByTheirFirstRows(int seed) {
    Random random = new Random(seed * 7919L);
    List<DataType> types =
        random
            .ints(seed % 20 == 0 ? 6 + seed % 3 : seed % 4, 0, TYPES.size())
            .mapToObj(TYPES::get)
            .toList();
    KeyTable table = new KeyTable(types);
    Map<List<Object>, Integer> numbers = new LinkedHashMap<>();
    int[] groups = new int[Batch.MAX_ROWS];
    int calm = random.nextInt(12);
    for (int b = 0; b < 12; b++) {
      Batch batch = batch(types, b < calm, random);
      table.find(batch, groups);
      List<Integer> firsts = new ArrayList<>();
      assertThat(atRows(batch, groups))
          .isEqualTo(
              IntStream.range(0, batch.count())
                  .mapToObj(i -> numbers.getOrDefault(batch.values(i), KeyTable.ABSENT))
                  .toList());
      List<Integer> expected = new ArrayList<>();
      for (int i = 0; i < batch.count(); i++) {
        if (numbers.putIfAbsent(batch.values(i), numbers.size()) == null) {
          firsts.add(batch.rows()[i]);
        }
        expected.add(numbers.get(batch.values(i)));
      }
      Batch started = table.insert(batch, groups);
      assertThat(atRows(batch, groups)).isEqualTo(expected);
      assertThat(IntStream.of(started.rows()).limit(started.count()).boxed().toList())
          .isEqualTo(firsts);
    }
    Batch kept =
        Batch.of(table.keys(), 0).select(IntStream.range(0, table.size()).toArray(), table.size());
    assertThat(IntStream.range(0, kept.count()).mapToObj(kept::values).toList())
        .isEqualTo(List.copyOf(numbers.keySet()));
  }

  private static Batch batch(List<DataType> types, boolean calm, Random random) {
    int size = random.nextInt(4) == 0 ? 1 + random.nextInt(40) : Batch.MAX_ROWS;
    Vector[] columns =
        types.stream().map(type -> column(type, size, calm, random)).toArray(Vector[]::new);
    int oneIn = List.of(1, 1, 2, 50).get(random.nextInt(4));
    int[] chosen =
        IntStream.range(0, size)
            .filter(row -> row == size - 1 || random.nextInt(oneIn) == 0)
            .toArray();
    return Batch.of(columns, size).select(chosen, chosen.length);
  }

  private static Vector column(DataType type, int size, boolean calm, Random random) {
    Vector column = Vector.of(type, size);
    LongSupplier values = values(calm, random);
    int nullOneIn = List.of(1, 9, 1 << 30, 1 << 30, 1 << 30, 1 << 30).get(random.nextInt(6));
    boolean wide = !calm && random.nextInt(6) == 0;
    Map<Long, Integer> codes = new HashMap<>();
    for (int row = 0; row < size; row++) {
      long value = values.getAsLong();
      if (column instanceof TextVector text) {
        text.codes()[row] =
            codes.computeIfAbsent(value, first -> text.addEntry(first == 0 ? "" : "v" + first));
      } else {
        column.set(
            row,
            type.equals(BIGINT) || type.equals(DOUBLE)
                ? value
                : BigDecimal.valueOf(value).movePointRight(wide ? 19 : 0));
      }
      if (random.nextInt(nullOneIn) == 0) {
        column.setNull(row);
      }
    }
    if (random.nextBoolean()) {
      column.freeze(size);
    }
    return column;
  }

  /** Constant, few, in runs, near, at both ends of the range, or anywhere. */
  private static LongSupplier values(boolean calm, Random random) {
    long[] running = {random.nextInt(300)};
    return switch (random.nextInt(calm ? 4 : 6)) {
      case 0 -> () -> running[0];
      case 1 -> () -> random.nextInt(5) - 2;
      case 2 -> () -> random.nextInt(500) == 0 ? ++running[0] : running[0];
      case 3 -> () -> random.nextInt(3000);
      case 4 -> () -> Long.MAX_VALUE - 3 + random.nextInt(8);
      default -> random::nextLong;
    };
  }

  private static List<Integer> atRows(Batch batch, int[] byRow) {
    return IntStream.range(0, batch.count()).mapToObj(i -> byRow[batch.rows()[i]]).toList();
  }
}
