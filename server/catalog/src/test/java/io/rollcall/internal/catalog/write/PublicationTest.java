package io.rollcall.internal.catalog.write;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.rollcall.internal.catalog.Gap;
import io.rollcall.internal.catalog.Part;
import io.rollcall.internal.catalog.SaveMode;
import io.rollcall.internal.catalog.TableDescriptor;
import io.rollcall.internal.catalog.TableName;
import io.rollcall.internal.catalog.TimeSpan;
import io.rollcall.internal.catalog.Timeline;
import io.rollcall.internal.catalog.store.Debris;
import io.rollcall.internal.catalog.store.Store;
import io.rollcall.internal.protocol.Column;
import io.rollcall.internal.protocol.DataType;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The races between statements and upkeep, with each step in a chosen order. */
class PublicationTest {
  private static final Column N = new Column("n", DataType.BIGINT);

  /** As format 2 stored it, without a lineage. */
  private static final TableDescriptor TABLE =
      new TableDescriptor("id", TableName.own("public", "t"), "", "", List.of(N), Map.of(), 0)
          .withParts(parts("a", "b"));

  private Store store;

  @BeforeEach
  void open(@TempDir Path folder) {
    store = Store.inFolder(folder);
    store.apply(change -> change.add(TABLE));
  }

  @AfterEach
  void close() {
    store.close();
  }

  @Test
  void aMergeKeepsWhatWasAppendedAndItsPlace() {
    Merge merge = new Merge(TABLE, false);
    stage(merge);
    publish(append(TABLE), TABLE.withParts(parts("c")));
    publish(merge, merged());
    assertThat(listed()).containsExactly("ab", "c");
  }

  @Test
  void aMergeYieldsToAReplacementThatReadItsParts() {
    Merge merge = new Merge(TABLE, false);
    stage(merge);
    assertThatThrownBy(() -> stage(merge)).as("another server's").isInstanceOf(OutdatedPlan.class);
    Save overwrite = new Save(TABLE, SaveMode.OVERWRITE, true, TABLE, Set::of);
    stage(overwrite);
    assertThatThrownBy(() -> publish(merge, merged())).isInstanceOf(OutdatedPlan.class);
    publish(overwrite, TABLE.withParts(parts("x")));
    assertThat(listed()).containsExactly("x");
  }

  @Test
  void aReplacementThatComesAfterTheMergeIsPlannedAgain() {
    publish(new Merge(TABLE, false), merged());
    Save overwrite = new Save(TABLE, SaveMode.OVERWRITE, true, TABLE, Set::of);
    assertThatThrownBy(() -> publish(overwrite, TABLE.withParts(parts("x"))))
        .isInstanceOf(OutdatedPlan.class);
    assertThat(listed()).containsExactly("ab");
  }

  @Test
  void aMergeThatLostRowsIsRefused() {
    assertThatThrownBy(() -> publish(new Merge(TABLE, false), TABLE.withParts(parts("x"))))
        .hasMessageContaining("should hold 2");
  }

  @Test
  void aWiderReplacementCannotKeepAppendedParts() {
    publish(append(TABLE), TABLE.withParts(parts("c")));
    TableDescriptor wider = with("m");
    Save replace = new Save(wider, SaveMode.OVERWRITE, false, TABLE, Set::of);
    assertThatThrownBy(() -> publish(replace, wider.withParts(parts("x"))))
        .hasMessageContaining("was written to");
  }

  @Test
  void appendsOfDifferentWidthsJoinUnlessTheirColumnsClash() {
    publish(append(with("m")), with("m").withParts(parts("c")));
    publish(append(TABLE), TABLE.withParts(parts("d")));
    assertThat(current().storage().parts())
        .extracting(Part::absentColumns)
        .containsExactly(1, 1, 0, 1);
    assertThatThrownBy(() -> publish(append(with("k")), with("k").withParts(parts("e"))))
        .isInstanceOf(OutdatedPlan.class);
  }

  @Test
  void aTableThatIsTooLargeDropsItsOldestPartsButNeverTheLast() {
    TableDescriptor table = TABLE.withParts(parts("a", "b", "c"));
    Function<Long, List<Part>> beyond =
        bytes ->
            new Retention(
                    table.withTimeline(new Timeline(null, null, bytes, List.of())), Instant.EPOCH)
                .expired();
    assertThat(beyond.apply(30L)).isEmpty();
    assertThat(beyond.apply(29L)).isEqualTo(parts("a"));
    assertThat(beyond.apply(1L)).isEqualTo(parts("a", "b"));
  }

  @Test
  void gapsAreBoundedAndNoneIsForgotten() {
    Timeline timeline = new Timeline(null, null, 0, List.of());
    for (int second = 0; second < 5000; second += 2) {
      Instant at = Instant.ofEpochSecond(second);
      timeline =
          timeline.plus(
              List.of(new Gap(Gap.Cause.MISSING, "w1", TimeSpan.at(at))), at.minusSeconds(1));
    }
    assertThat(timeline.gaps()).hasSizeBetween(1000, 2000);
    assertThat(timeline.gaps().get(0).span().first()).isEqualTo(Instant.EPOCH);
    assertThat(timeline.gaps().get(1).span().first())
        .isEqualTo(timeline.gaps().get(0).span().last().plusSeconds(2));
  }

  private static List<Part> parts(String... names) {
    return Stream.of(names)
        .map(name -> new Part(name, "", List.of(), 0, name.length(), 10))
        .toList();
  }

  private static TableDescriptor merged() {
    return TABLE.withParts(parts("ab"));
  }

  private static TableDescriptor with(String column) {
    return TABLE.withColumns(List.of(N, new Column(column, DataType.BIGINT)));
  }

  private static Save append(TableDescriptor table) {
    return new Save(table, SaveMode.APPEND, true, null, Set::of);
  }

  private void stage(Publication write) {
    store.apply(
        change ->
            change
                .journal()
                .add(
                    new Debris(
                        Debris.newId(), Debris.Stage.STAGED, "server", write.begin(change))));
  }

  private void publish(Publication write, TableDescriptor written) {
    store.apply(change -> write.apply(change, written));
  }

  private TableDescriptor current() {
    return store.look(now -> now.table(TABLE.id())).orElseThrow();
  }

  private List<String> listed() {
    return current().storage().parts().stream().map(Part::name).toList();
  }
}
