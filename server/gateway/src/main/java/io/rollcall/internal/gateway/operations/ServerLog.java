package io.rollcall.internal.gateway.operations;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.logging.Handler;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The server's log: a line for each event, on standard error. It works while the JVM exits. */
public final class ServerLog {
  private ServerLog() {}

  /** Sends what the libraries and the other modules log here too. */
  public static void install() {
    Logger root = Logger.getLogger("");
    Stream.of(root.getHandlers()).forEach(root::removeHandler);
    root.addHandler(
        new Handler() {
          @Override
          public void publish(LogRecord entry) {
            write(
                entry.getLevel().getName(),
                new SimpleFormatter().formatMessage(entry),
                entry.getThrown());
          }

          @Override
          public void flush() {}

          @Override
          public void close() {}
        });
  }

  /** A message may quote a user or a node, so it cannot start a line of its own. */
  public static void write(String level, @Nullable String message, @Nullable Throwable trace) {
    StringWriter text = new StringWriter();
    text.append(Instant.now().truncatedTo(ChronoUnit.MILLIS).toString())
        .append(' ')
        .append(level)
        .append(' ');
    text.append(String.valueOf(message).replaceAll("\\p{Cntrl}", " "))
        .append(System.lineSeparator());
    if (trace != null) {
      trace.printStackTrace(new PrintWriter(text, true));
    }
    System.err.print(text);
  }
}
