package io.rollcall.node.internal.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.MemoryBudget;
import io.rollcall.node.Decimal;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ObjectTableTest {
  enum Colour {
    RED {
      @Override
      public String toString() {
        return "not its name";
      }
    }
  }

  private record Primitives(
      boolean yes,
      byte tiny,
      short small,
      int medium,
      long big,
      float real,
      double wide,
      char letter) {}

  private record Boxes(
      Boolean yes,
      Integer medium,
      Float real,
      String text,
      Colour colour,
      UUID uuid,
      BigDecimal exact,
      byte[] bytes,
      Instant updatedAt,
      LocalDate day,
      LocalDateTime wallClock,
      Duration took) {}

  private record Word(String text) {}

  private record Price(@Decimal(precision = 5, scale = 2) BigDecimal amount) {}

  private static class Bean {
    private int zebraCount = 3;
    private boolean open = true;

    public boolean isOpen() {
      return open;
    }

    int getZebraCount() {
      return zebraCount;
    }

    public String getHTTPStatus() {
      throw new IllegalStateException("no status\nsecond line");
    }
  }

  private static ObjectTable table(Class<?> type, Iterable<?> rows) {
    return new ObjectTable(Scans.layout(type), () -> rows);
  }

  private static List<String> columns(NodeTable table) {
    return table.spec().columns().stream()
        .map(column -> column.name() + " " + column.type())
        .toList();
  }

  @Test
  void readsPrimitives() {
    ObjectTable table =
        table(
            Primitives.class,
            List.of(
                new Primitives(
                    true, (byte) -1, (short) 2, 3, Long.MIN_VALUE, 0.5f, Double.NaN, 'x')));
    assertThat(columns(table))
        .containsExactly(
            "yes BOOLEAN",
            "tiny TINYINT",
            "small SMALLINT",
            "medium INTEGER",
            "big BIGINT",
            "real REAL",
            "wide DOUBLE",
            "letter VARCHAR");
    assertThat(Scans.rows(table))
        .containsExactly(List.of(true, -1L, 2L, 3L, Long.MIN_VALUE, 0.5, Double.NaN, "x"));
  }

  @Test
  void readsObjectsAndNulls() {
    UUID uuid = UUID.randomUUID();
    LocalDateTime noon = LocalDateTime.of(2026, 1, 1, 12, 0);
    Boxes full =
        new Boxes(
            false,
            7,
            1.5f,
            "é",
            Colour.RED,
            uuid,
            BigDecimal.TEN,
            new byte[] {1, 2},
            Instant.EPOCH.minusNanos(1),
            noon.toLocalDate(),
            noon,
            Duration.ofNanos(-1_500_000));
    ObjectTable table =
        table(
            Boxes.class,
            List.of(
                full,
                new Boxes(null, null, null, null, null, null, null, null, null, null, null, null)));
    assertThat(columns(table))
        .contains(
            "exact DECIMAL(38, 9)",
            "updated_at TIMESTAMP WITH TIME ZONE",
            "wall_clock TIMESTAMP",
            "took DOUBLE");
    List<List<Object>> rows = Scans.rows(table);
    assertThat(rows.get(0))
        .containsExactly(
            false,
            7L,
            1.5,
            "é",
            "RED",
            uuid.toString(),
            new BigDecimal("10.000000000"),
            new byte[] {1, 2},
            LocalDateTime.parse("1969-12-31T23:59:59.999"),
            noon.toLocalDate(),
            noon,
            -1.5);
    assertThat(rows.get(1)).hasSize(12).containsOnlyNulls();
  }

  @Test
  void callsOnlyTheGettersThatAScanNames() {
    ObjectTable table = table(Bean.class, List.of(new Bean()));
    assertThat(columns(table))
        .containsExactly("zebra_count INTEGER", "open BOOLEAN", "http_status VARCHAR");
    assertThat(Scans.rows(table, "open", "zebra_count")).containsExactly(List.of(true, 3L));
    assertThatThrownBy(() -> Scans.rows(table))
        .hasMessage(
            "The getter of column http_status threw java.lang.IllegalStateException: no status.");
  }

  @Test
  void refusesColumnsByName() {
    record Tagged(List<String> tags) {}
    record Reserved(int nodeId) {}
    record Twice(int itemId, int itemID) {}
    record TooFine(@Decimal(precision = 2, scale = 3) BigDecimal rate) {}
    record NoDecimal(@Decimal(precision = 4, scale = 2) double share) {}
    Map.of(
            Tagged.class,
            "tags",
            Reserved.class,
            "node_id",
            Twice.class,
            "item_id",
            TooFine.class,
            "rate",
            NoDecimal.class,
            "share",
            String.class,
            "java.lang.String is a value",
            Object.class,
            "java.lang.Object")
        .forEach(
            (type, name) ->
                assertThatThrownBy(() -> Scans.layout(type))
                    .isInstanceOf(IllegalArgumentException.class)
                    .hasMessageContaining(name));
  }

  @Test
  void warnsOnlyWhenRoundingChangesAValue() {
    ScanContext context = Scans.context();
    Scans.rows(table(Price.class, List.of(new Price(new BigDecimal("1.2500")))), context);
    assertThat(context.takeWarnings()).isEmpty();
    assertThat(Scans.rows(table(Price.class, List.of(new Price(new BigDecimal("1.255")))), context))
        .containsExactly(List.of(new BigDecimal("1.26")));
    assertThat(context.takeWarnings())
        .containsExactly("Values of column amount were rounded to DECIMAL(5, 2).");
    assertThatThrownBy(
            () -> Scans.rows(table(Price.class, List.of(new Price(new BigDecimal("1000"))))))
        .hasMessage("In column amount, 1000 is out of range for DECIMAL(5, 2).");
  }

  @Test
  void keepsEveryStringWhetherOrNotCodingPays() {
    List<String> texts = new ArrayList<>();
    List<String> expected = new ArrayList<>();
    for (int i = 0; i < 200_000; i++) {
      // "Aa" and "BB" have one hash code, so these all collide.
      String colliding =
          Integer.toBinaryString(256 | i & 255).replace("0", "Aa").replace("1", "BB");
      String text = i < 20_000 ? colliding : i < 40_000 ? "unique" + i : "few😀" + i % 3;
      texts.add(i % 1000 == 0 ? text + "\uD800" : text);
      expected.add(i % 1000 == 0 ? text + "\uFFFD" : text);
    }
    List<List<Object>> rows = Scans.rows(table(Word.class, texts.stream().map(Word::new).toList()));
    assertThat(rows.stream().map(row -> row.get(0)).toList()).isEqualTo(expected);
  }

  @Test
  void readsAnIteratorThatReusesItsObject() {
    long[] cursor = new long[1];
    Iterable<long[]> rows =
        () ->
            LongStream.range(0, 3)
                .mapToObj(
                    i -> {
                      cursor[0] = i;
                      return cursor;
                    })
                .iterator();
    TableLayout layout =
        new TableLayout(
            "app", "t", "", List.of(Field.ofLong("n", DataType.BIGINT, row -> ((long[]) row)[0])));
    assertThat(Scans.rows(new ObjectTable(layout, () -> rows)))
        .containsExactly(List.of(0L), List.of(1L), List.of(2L));
  }

  /** Removing one of three while at the second makes the list's own iterator end quietly. */
  @ParameterizedTest
  @ValueSource(ints = {0, 1})
  void failsWhenAListChangesUnderTheScan(int changeAt) {
    List<Integer> list = new ArrayList<>(List.of(0, 1, 2));
    Field meddler =
        Field.ofLong("n", DataType.BIGINT, row -> row.equals(changeAt) ? list.remove(0) : 0);
    ObjectTable table =
        new ObjectTable(new TableLayout("app", "t", "", List.of(meddler)), () -> list);
    assertThatThrownBy(() -> Scans.rows(table))
        .hasMessageContaining("changed while they were read");
  }

  @Test
  void refusesNullForRows() {
    assertThatThrownBy(() -> Scans.rows(table(Word.class, null)))
        .hasMessage("The supplier returned null.");
    assertThatThrownBy(() -> Scans.rows(table(Word.class, Arrays.asList(null, new Word("lost")))))
        .hasMessage("One of the rows is null.");
  }

  @Test
  void holdsFewLongStringsAtATime() {
    ScanContext context = new ScanContext(new MemoryBudget(1 << 20, "raise it"));
    Iterable<Word> rows =
        () -> IntStream.range(0, 100).mapToObj(i -> new Word("x".repeat(100_000) + i)).iterator();
    assertThat(Scans.rows(table(Word.class, rows), context)).hasSize(100);
    assertThat(context.budget().used()).isZero();
  }
}
