package io.rollcall.internal.gateway.operations;

import static java.nio.charset.StandardCharsets.UTF_8;

import ch.qos.logback.classic.ClassicConstants;
import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.spi.Configurator;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.ThrowableProxyUtil;
import ch.qos.logback.core.ConsoleAppender;
import ch.qos.logback.core.LayoutBase;
import ch.qos.logback.core.encoder.LayoutWrappingEncoder;
import ch.qos.logback.core.spi.ContextAwareBase;
import java.time.Instant;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.bridge.SLF4JBridgeHandler;

/**
 * Sets Logback up to write a line for each event to standard error, unless the operator names a
 * configuration. It is found as a service; parsing XML would slow every start.
 */
public final class ServerLog extends ContextAwareBase implements Configurator {
  /** For the libraries that log through the JDK. */
  public static void captureJdkLogging() {
    SLF4JBridgeHandler.removeHandlersForRootLogger();
    SLF4JBridgeHandler.install();
  }

  @Override
  public ExecutionStatus configure(LoggerContext loggers) {
    if (System.getProperty(ClassicConstants.CONFIG_FILE_PROPERTY) != null) {
      return ExecutionStatus.INVOKE_NEXT_IF_ANY;
    }
    LayoutWrappingEncoder<ILoggingEvent> encoder = new LayoutWrappingEncoder<>();
    encoder.setLayout(new Line());
    encoder.setCharset(UTF_8);
    ConsoleAppender<ILoggingEvent> console = new ConsoleAppender<>();
    console.setContext(loggers);
    console.setTarget("System.err");
    console.setEncoder(encoder);
    console.start();
    loggers.getLogger(Logger.ROOT_LOGGER_NAME).addAppender(console);
    loggers.getLogger(Logger.ROOT_LOGGER_NAME).setLevel(Level.WARN);
    loggers.getLogger("io.rollcall").setLevel(Level.INFO);
    // These repeat, with a trace and perhaps a login, what a statement's own error says.
    for (String library : List.of("com.zaxxer.hikari", "org.mariadb", "org.apache.calcite")) {
      loggers.getLogger(library).setLevel(Level.OFF);
    }
    return ExecutionStatus.DO_NOT_INVOKE_NEXT_IF_ANY;
  }

  private static final class Line extends LayoutBase<ILoggingEvent> {
    /** A message may quote a user or a node, so it cannot start a line of its own. */
    @Override
    public String doLayout(ILoggingEvent event) {
      return "%s %s %s%n%s"
          .formatted(
              Instant.ofEpochMilli(event.getTimeStamp()),
              event.getLevel().equals(Level.WARN) ? "WARNING" : event.getLevel(),
              String.valueOf(event.getFormattedMessage()).replaceAll("\\p{Cntrl}", " "),
              ThrowableProxyUtil.asString(event.getThrowableProxy()));
    }
  }
}
