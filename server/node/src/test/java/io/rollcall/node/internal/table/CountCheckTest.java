package io.rollcall.node.internal.table;

import static org.assertj.core.api.Assertions.assertThat;

import io.rollcall.internal.protocol.RollcallException;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CountCheckTest {
  /** One more entry makes a HashMap double its table. */
  private static final int FULL = 98_304;

  private record Item(int n) {}

  private static Map<Integer, Item> filled(Map<Integer, Item> map) {
    for (int n = 0; n < FULL; n++) {
      map.put(n, new Item(n));
    }
    return map;
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aMapThatResizesNeverGivesAShortCountInSilence(boolean wrapped) throws InterruptedException {
    for (int round = 0; round < 30; round++) {
      Map<Integer, Item> map = filled(new HashMap<>());
      Collection<Item> rows =
          wrapped ? Collections.unmodifiableCollection(map.values()) : map.values();
      Thread writer = new Thread(() -> map.put(FULL, new Item(FULL)));
      ObjectTable table =
          new ObjectTable(
              Scans.layout(Item.class),
              () -> {
                writer.start();
                while (writer.isAlive() && map.size() == FULL) {
                  Thread.yield();
                }
                return rows;
              });
      ScanContext context = Scans.context();
      try {
        int count = Scans.rows(table, context).size();
        assertThat(count >= FULL || !context.takeWarnings().isEmpty()).as("%d", count).isTrue();
      } catch (RollcallException e) {
        assertThat(e).hasMessageContaining("changed while they were read");
      }
      writer.join();
    }
  }

  @Test
  void aConcurrentMapMayChangeBehindAWrapper() {
    Map<Integer, Item> map = filled(new ConcurrentHashMap<>());
    ObjectTable table =
        new ObjectTable(
            Scans.layout(Item.class), () -> Collections.unmodifiableCollection(map.values()));
    ScanContext context = Scans.context();
    try (TableScan scan = table.scan(new int[] {0}, context)) {
      scan.next();
      map.keySet().removeIf(n -> n % 2 == 0);
      assertThat(Scans.drain(scan)).isNotEmpty();
    }
    assertThat(context.takeWarnings()).isEmpty();
  }
}
