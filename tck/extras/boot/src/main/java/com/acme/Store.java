package com.acme;

import java.time.Instant;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Sessions, in a static field. */
public final class Store {
  record Session(String tenant, String userName, String password, Instant startedAt) {}

  private static final Map<String, Session> sessions = new ConcurrentHashMap<>();

  private Store() {}

  static void logIn(String tenant, String user) {
    sessions.put(tenant + "/" + user, new Session(tenant, user, "hunter2", Instant.now()));
  }

  static void clear() {
    sessions.clear();
  }
}
