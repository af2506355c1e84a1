package io.rollcall.node.internal;

import java.util.logging.Level;
import java.util.logging.LogRecord;

/**
 * Replaces the JDK's logger in the libraries of the shaded jar. Getting a real one would start the
 * JDK's log manager before the host has had the chance to choose its own.
 */
public final class SilentLogger {
  private final String name;

  private SilentLogger(String name) {
    this.name = name;
  }

  public static SilentLogger getLogger(String name) {
    return new SilentLogger(name);
  }

  public String getName() {
    return name;
  }

  public boolean isLoggable(Level level) {
    return false;
  }

  public void finer(String message) {}

  public void fine(String message) {}

  public void info(String message) {}

  public void warning(String message) {}

  public void log(LogRecord record) {}

  public void log(Level level, String message) {}

  public void log(Level level, String message, Object parameter) {}

  public void log(Level level, String message, Object[] parameters) {}

  public void log(Level level, String message, Throwable thrown) {}
}
