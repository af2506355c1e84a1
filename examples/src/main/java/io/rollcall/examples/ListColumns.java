package io.rollcall.examples;

import io.rollcall.node.Columns;
import io.rollcall.node.Node;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Publishes objects that are neither records nor beans, by listing their columns. Each line that
 * you type is counted; try {@code SELECT * FROM app.words ORDER BY uses DESC}.
 */
public final class ListColumns {
  private ListColumns() {}

  public static void main(String[] args) {
    Map<String, Long> counts = new ConcurrentHashMap<>();
    Columns<Map.Entry<String, Long>> columns =
        Columns.<Map.Entry<String, Long>>create()
            .add("word", String.class, Map.Entry::getKey)
            .addLong("uses", Map.Entry::getValue);
    try (Node node = Node.builder().server(args[0]).service("words").start()) {
      node.publish("words", columns, counts::entrySet);
      new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8))
          .lines()
          .forEach(word -> counts.merge(word, 1L, Long::sum));
    }
  }
}
