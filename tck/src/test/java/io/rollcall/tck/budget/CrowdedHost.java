package io.rollcall.tck.budget;

import io.rollcall.node.Node;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * An application with 24 MB of live data, which keeps allocating: {@code CrowdedHost HOST:PORT}.
 */
final class CrowdedHost {
  static final int ITEMS = 5000;
  static final int BODY = 200;
  static final int PAGE = 300_000;

  private static final byte[][] LIVE = new byte[24 * 16][];

  record Item(long n, String name, String body) {}

  record Page(String body) {}

  private CrowdedHost() {}

  public static void main(String[] args) throws InterruptedException {
    Arrays.setAll(LIVE, i -> new byte[64 << 10]);
    List<Item> items =
        IntStream.range(0, ITEMS)
            .mapToObj(
                n ->
                    new Item(
                        n,
                        "name" + (10 + n % 50),
                        ("é中" + n + "x".repeat(BODY)).substring(0, BODY)))
            .toList();
    List<Page> pages = List.of(new Page("中,".repeat(PAGE / 2)));
    Node node = Node.builder().server(args[0]).id("crowded").start();
    node.publish("items", Item.class, () -> items);
    node.publish("pages", Page.class, () -> pages);
    for (int turn = 0; turn < 200_000; turn++) {
      LIVE[turn % LIVE.length] = new byte[64 << 10];
      Thread.sleep(5);
    }
  }
}
