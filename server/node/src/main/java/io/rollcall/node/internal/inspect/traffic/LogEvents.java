package io.rollcall.node.internal.inspect.traffic;

import static io.rollcall.node.internal.inspect.traffic.Members.call;
import static io.rollcall.node.internal.inspect.traffic.Members.field;
import static io.rollcall.node.internal.inspect.traffic.Members.text;

import io.rollcall.node.internal.inspect.rewrite.Gaps;
import io.rollcall.node.internal.inspect.rewrite.Hook;
import io.rollcall.node.internal.inspect.rewrite.Probe;
import io.rollcall.node.internal.secret.Secrets;
import io.rollcall.node.internal.table.BuiltIn;
import io.rollcall.node.internal.table.LogTable;
import io.rollcall.node.internal.table.NodeTable;
import io.rollcall.node.internal.table.TableLayout;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import org.jspecify.annotations.Nullable;

/**
 * {@code jvm.log_events}. Rendering a message would run the application's {@code toString}, so each
 * event is read after its appenders, for the text that they have made.
 */
public final class LogEvents {
  private static final int MAX_LENGTH = 1000;

  /** Masked before it is cut, since half a secret has no shape. */
  private static final int MAX_MASKED_LENGTH = 4 * MAX_LENGTH;

  private static final int LOGBACK_WARN = 30_000;
  private static final int LOG4J_WARN = 300;
  private static final Map<String, String> UNSEEN =
      Map.of(
          " org.apache.log4j.helpers.AppenderAttachableImpl".strip(),
          "Log4j 1 and reload4j",
          " org.slf4j.simple.SimpleLogger".strip(),
          "SLF4J's simple logger",
          "org.jboss.logmanager.LoggerNode",
          "the JBoss LogManager");

  private final Gaps gaps = new Gaps();
  private final LogTable log;
  private static final ThreadLocal<@Nullable Event> CURRENT = new ThreadLocal<>();

  private record Row(
      Instant time,
      String level,
      @Nullable String logger,
      @Nullable String message,
      @Nullable String exception,
      @Nullable String thread) {}

  private interface Reading {
    Row row(@Nullable String rendered) throws ReflectiveOperationException;
  }

  public LogEvents(long bytes, Caveats caveats) {
    log = LogTable.within(layout(), bytes);
    log.warnWith(caveats.ofLog(gaps, UNSEEN));
  }

  public static TableLayout layout() {
    return new BuiltIn<>(Row.class)
        .column("time", Instant.class, Row::time, "When it was logged")
        .column("level", String.class, Row::level, "WARN, ERROR or FATAL")
        .column("logger", String.class, Row::logger, "The logger's name")
        .column(
            "message",
            String.class,
            Row::message,
            "The text that the logger rendered, or else its template, with secrets masked")
        .column(
            "exception", String.class, Row::exception, "The class of the exception logged with it")
        .column("thread", String.class, Row::thread, "The thread that logged it")
        .layout("jvm", "log_events", "The application's newest warnings and errors");
  }

  public NodeTable table() {
    return log;
  }

  public List<Hook> hooks() {
    return List.of(
        Hook.named("ch.qos.logback.classic.Logger", "callAppenders(", this::logback, gaps),
        Hook.named(
            " org.apache.logging.log4j.core.config.LoggerConfig",
            "processLogEvent(",
            this::log4j,
            gaps),
        Hook.named(
            " org.apache.logging.log4j.message.ParameterizedMessage",
            "formatTo(",
            this::renderingInto,
            gaps),
        Hook.named(
            " java.util.logging.Logger", "log(Ljava/util/logging/LogRecord;)", this::jdk, gaps),
        Hook.named("java.util.logging.Formatter", "formatMessage(", this::rendering, gaps));
  }

  private Probe.@Nullable Exit logback(Object logger, Object[] arguments)
      throws ReflectiveOperationException {
    Object event = arguments[0];
    if (!(field(call(event, "getLevel"), "levelInt") instanceof Integer level)
        || level < LOGBACK_WARN) {
      return null;
    }
    return new Event(
            event,
            unused ->
                row(
                    level == LOGBACK_WARN ? "WARN" : "ERROR",
                    call(event, "getLoggerName"),
                    firstText(field(event, "formattedMessage"), call(event, "getMessage")),
                    call(call(event, "getThrowableProxy"), "getClassName"),
                    Thread.currentThread().getName()))
        .begin();
  }

  @SuppressWarnings("ReferenceEquality")
  private Probe.@Nullable Exit log4j(Object config, Object[] arguments)
      throws ReflectiveOperationException {
    Object event = arguments[0];
    Object level = call(event, "getLevel");
    if (!(call(level, "intLevel") instanceof Integer rank) || rank > LOG4J_WARN) {
      return null;
    }
    // The event passes each parent logger, and for asynchronous ones a second thread.
    Event outer = CURRENT.get();
    if ((outer != null && outer.subject == event)
        || (arguments[arguments.length - 1] instanceof Enum<?> pass
            && pass.name().equals("ASYNCHRONOUS_ONLY"))) {
      return null;
    }
    return new Event(
            event,
            rendered -> {
              Object message = field(event, "message");
              Object thrown = call(event, "getThrown");
              return row(
                  String.valueOf(call(level, "name")),
                  call(event, "getLoggerName"),
                  firstText(
                      rendered,
                      field(event, "messageText"),
                      field(message, "formattedMessage"),
                      field(message, "objectString"),
                      field(message, "message"),
                      field(message, "pattern"),
                      field(message, "messagePattern")),
                  thrown == null ? null : thrown.getClass().getName(),
                  call(event, "getThreadName"));
            })
        .begin();
  }

  private Probe.@Nullable Exit jdk(Object logger, Object[] arguments)
      throws ReflectiveOperationException {
    if (!(arguments[0] instanceof LogRecord event)
        || event.getLevel().intValue() < Level.WARNING.intValue()
        || !Boolean.TRUE.equals(call(logger, "isLoggable", event.getLevel()))) {
      return null;
    }
    return new Event(
            event,
            rendered ->
                row(
                    event.getLevel().intValue() < Level.SEVERE.intValue() ? "WARN" : "ERROR",
                    event.getLoggerName(),
                    firstText(rendered, event.getMessage()),
                    event.getThrown() == null ? null : event.getThrown().getClass().getName(),
                    Thread.currentThread().getName()))
        .begin();
  }

  private Probe.@Nullable Exit renderingInto(Object message, Object[] arguments) {
    Event event = CURRENT.get();
    if (event == null || !(arguments[0] instanceof StringBuilder line)) {
      return null;
    }
    int start = line.length();
    return (unused, thrown) ->
        event.rendered = line.substring(start, Math.min(line.length(), start + MAX_MASKED_LENGTH));
  }

  private Probe.@Nullable Exit rendering(Object formatter, Object[] arguments) {
    Event event = CURRENT.get();
    return event == null ? null : (result, thrown) -> event.rendered = text(result);
  }

  private static @Nullable String firstText(@Nullable Object... candidates) {
    for (Object candidate : candidates) {
      if (candidate instanceof String text) {
        return text.substring(0, Math.min(text.length(), MAX_MASKED_LENGTH));
      } else if (candidate instanceof StringBuilder text && !text.isEmpty()) {
        return text.substring(0, Math.min(text.length(), MAX_MASKED_LENGTH));
      }
    }
    return null;
  }

  private static Row row(
      String level,
      @Nullable Object logger,
      @Nullable String message,
      @Nullable Object exception,
      @Nullable Object thread) {
    String shown = message == null ? null : Secrets.maskWithin(message);
    return new Row(
        Instant.ofEpochMilli(System.currentTimeMillis()),
        level,
        text(logger),
        shown == null || shown.length() <= MAX_LENGTH
            ? shown
            : shown.substring(0, MAX_LENGTH) + "...",
        text(exception),
        text(thread));
  }

  /**
   * An event on its way through appenders. One of the JDK's may be a bridge to another framework.
   */
  private final class Event implements Probe.Exit {
    private final Object subject;
    private final Reading reading;
    private final @Nullable Event outer = CURRENT.get();
    private @Nullable String rendered;
    private boolean bridged;

    Event(Object subject, Reading reading) {
      this.subject = subject;
      this.reading = reading;
    }

    Event begin() {
      if (outer != null && outer.subject instanceof LogRecord && !(subject instanceof LogRecord)) {
        outer.bridged = true;
      }
      CURRENT.set(this);
      return this;
    }

    @Override
    public void exit(@Nullable Object result, @Nullable Throwable thrown)
        throws ReflectiveOperationException {
      CURRENT.set(outer);
      if (!bridged) {
        log.append(reading.row(rendered));
      }
    }
  }
}
