package io.rollcall.examples;

import io.rollcall.node.Node;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Publishes a map's values as they are at the time of each statement. Each line that you type opens
 * a session; try {@code SELECT * FROM app.sessions}.
 */
public final class PublishObjects {
  record Session(String userName, Instant openedAt) {}

  private PublishObjects() {}

  public static void main(String[] args) {
    Map<String, Session> sessions = new ConcurrentHashMap<>();
    try (Node node = Node.builder().server(args[0]).service("sessions").start()) {
      node.publish("sessions", Session.class, sessions::values);
      new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8))
          .lines()
          .forEach(name -> sessions.put(name, new Session(name, Instant.now())));
    }
  }
}
