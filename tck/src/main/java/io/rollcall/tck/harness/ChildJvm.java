package io.rollcall.tck.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * A JVM of its own. Its standard output and error are collected together, and it is killed when
 * this JVM exits. Failures are unchecked, and carry the output so far.
 */
public final class ChildJvm implements AutoCloseable {
  /** From the build, for tests; none for a benchmark. */
  static final List<String> COMMON_FLAGS =
      Stream.of(System.getProperty("rollcall.jit", "")).filter(flag -> !flag.isEmpty()).toList();

  private static final Duration EXIT_PATIENCE = Duration.ofSeconds(15);

  private final Process process;
  private final Thread killer;
  private final List<String> lines = new ArrayList<>();
  private int linesSeen;
  private boolean outputEnded;

  private ChildJvm(ProcessBuilder builder) {
    try {
      process = builder.redirectErrorStream(true).start();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    killer = new Thread(process::destroyForcibly);
    Runtime.getRuntime().addShutdownHook(killer);
    Thread reader = new Thread(this::collectOutput, "output-of-" + process.pid());
    reader.setDaemon(true);
    reader.start();
  }

  /** Runs a class on this JVM's class path, unless the flags give another with {@code -cp}. */
  public static ChildJvm start(Class<?> main, List<String> flags, String... arguments) {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of("-cp", System.getProperty("java.class.path")));
    command.addAll(COMMON_FLAGS);
    command.addAll(flags);
    command.add(main.getName());
    command.addAll(List.of(arguments));
    return start(new ProcessBuilder(command));
  }

  /** Runs a command that is a JVM, or that becomes one as {@code bin/rollcall} does. */
  public static ChildJvm start(ProcessBuilder command) {
    return new ChildJvm(command);
  }

  public long pid() {
    return process.pid();
  }

  public boolean isAlive() {
    return process.isAlive();
  }

  /** Waits for a line that starts so, later than any that this method has returned before. */
  public synchronized String awaitLine(String prefix, Duration patience) {
    long deadline = System.nanoTime() + patience.toNanos();
    while (true) {
      while (linesSeen < lines.size()) {
        String line = lines.get(linesSeen++);
        if (line.startsWith(prefix)) {
          return line;
        }
      }
      long left = deadline - System.nanoTime();
      if (outputEnded || left <= 0) {
        throw new IllegalStateException(
            "Process "
                + pid()
                + (outputEnded ? " ended" : " ran out of time")
                + " before it printed '"
                + prefix
                + "'. Its output:\n"
                + output());
      }
      try {
        TimeUnit.NANOSECONDS.timedWait(this, left);
      } catch (InterruptedException e) {
        throw interrupted(e);
      }
    }
  }

  /** All that it has printed. */
  public synchronized String output() {
    return String.join("\n", lines);
  }

  /** Writes a line to its standard input. */
  public void send(String line) {
    try {
      process.getOutputStream().write((line + "\n").getBytes(UTF_8));
      process.getOutputStream().flush();
    } catch (IOException e) {
      throw new UncheckedIOException("Process " + pid() + " takes no input:\n" + output(), e);
    }
  }

  /** Waits for it to end by itself, and returns its exit code. */
  public int awaitExit(Duration patience) {
    if (!exits(patience)) {
      throw new IllegalStateException("Process " + pid() + " did not end:\n" + output());
    }
    return process.exitValue();
  }

  /** As {@code kill -9}: no shutdown hook runs. Returns once it is gone. */
  public void kill() {
    process.toHandle().destroyForcibly();
    awaitExit(EXIT_PATIENCE);
  }

  /** Sends a signal by its name, such as STOP or CONT. */
  public void signal(String name) throws IOException, InterruptedException {
    if (new ProcessBuilder("sh", "-c", "kill -" + name + " " + pid()).start().waitFor() != 0) {
      throw new IOException("Process " + pid() + " did not take the signal " + name);
    }
  }

  /** Asks it to exit, and kills it if it does not. */
  @Override
  public void close() {
    // Process.destroy() would also close the pipes, and lose its last words.
    process.toHandle().destroy();
    if (!exits(EXIT_PATIENCE)) {
      kill();
    }
    Runtime.getRuntime().removeShutdownHook(killer);
  }

  private boolean exits(Duration patience) {
    try {
      return process.waitFor(patience.toMillis(), TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      throw interrupted(e);
    }
  }

  private void collectOutput() {
    try (BufferedReader reader = process.inputReader(UTF_8)) {
      for (String line = reader.readLine(); line != null; line = reader.readLine()) {
        add(line);
      }
    } catch (IOException e) {
      add("(The rest is unreadable: " + e + ")");
    }
    synchronized (this) {
      outputEnded = true;
      notifyAll();
    }
  }

  private synchronized void add(String line) {
    lines.add(line);
    notifyAll();
  }

  private static IllegalStateException interrupted(InterruptedException cause) {
    Thread.currentThread().interrupt();
    return new IllegalStateException("Interrupted while waiting for a process.", cause);
  }
}
