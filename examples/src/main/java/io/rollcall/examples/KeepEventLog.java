package io.rollcall.examples;

import io.rollcall.node.EventLog;
import io.rollcall.node.Node;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.time.Instant;

/** Keeps the last thousand lines that you type; try {@code SELECT * FROM app.typed}. */
public final class KeepEventLog {
  record Line(Instant typedAt, String text) {}

  private KeepEventLog() {}

  public static void main(String[] args) {
    try (Node node = Node.builder().server(args[0]).service("typist").start()) {
      EventLog<Line> log = node.eventLog("typed", Line.class, 1000);
      new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8))
          .lines()
          .forEach(text -> log.append(new Line(Instant.now(), text)));
    }
  }
}
