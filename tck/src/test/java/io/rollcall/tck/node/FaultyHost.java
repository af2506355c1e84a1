package io.rollcall.tck.node;

import io.rollcall.node.EventLog;
import io.rollcall.node.Node;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * A node whose table {@code numbers} misbehaves as its standard input says: {@code FaultyHost
 * HOST:PORT ID}. It answers each line with "did" and the line.
 */
final class FaultyHost {
  static final int KEYS = 3_000_000;

  record Number(long n) {}

  record Essay(String text) {}

  private static volatile String mode = "work";

  private FaultyHost() {}

  public static void main(String[] args) throws IOException {
    Set<Thread> before = Thread.getAllStackTraces().keySet();
    Node node = Node.builder().server(args[0]).id(args[1]).service("faulty").start();
    EventLog<Number> log = node.eventLog("log", Number.class, 300_000);
    node.publish("keys", Number.class, () -> numbers(KEYS));
    node.publish("essays", Essay.class, () -> List.of(new Essay("x".repeat(8_000_000))));
    node.publish("endless", Number.class, () -> numbers(Long.MAX_VALUE));
    node.publish("numbers", Number.class, FaultyHost::misbehave);
    BufferedReader input =
        new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    for (String line = input.readLine(); line != null; line = input.readLine()) {
      switch (line) {
        case "append" -> numbers(1_000_000).forEach(log::append);
        case "close" -> {
          node.close();
          Set<Thread> left = new HashSet<>(Thread.getAllStackTraces().keySet());
          left.removeAll(before);
          System.out.println("threads left: " + left);
        }
        default -> mode = line;
      }
      System.out.println("did " + line);
    }
  }

  private static Iterable<Number> misbehave() {
    return switch (mode) {
      case "throw" -> throw new IllegalStateException("the cache is cold");
      case "hang" ->
          () ->
              Stream.concat(
                      LongStream.range(0, 10_000).mapToObj(Number::new),
                      Stream.generate(FaultyHost::hang))
                  .iterator();
      default -> List.of(new Number(1), new Number(2));
    };
  }

  private static Number hang() {
    System.out.println("hanging");
    return new CompletableFuture<Number>().join();
  }

  /** All different, and spread so that they do not pack. */
  private static Iterable<Number> numbers(long count) {
    return () ->
        LongStream.range(0, count).mapToObj(i -> new Number(i * 0x9E3779B97F4A7C15L)).iterator();
  }
}
