package io.rollcall.tck.bench;

import com.sun.management.OperatingSystemMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/** Where the figures were taken. */
final class Machine {
  private static final OperatingSystemMXBean SYSTEM =
      ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);

  private Machine() {}

  static String describe() {
    return String.format(
        Locale.ROOT,
        "%d cores (%s), %s, Java %s",
        Runtime.getRuntime().availableProcessors(),
        processor(),
        SYSTEM.getName(),
        Runtime.version().feature());
  }

  /** The share of all cores that other processes use during the next second. */
  static double load() {
    // Each reading covers the time since the one before.
    SYSTEM.getCpuLoad();
    SYSTEM.getProcessCpuLoad();
    LockSupport.parkNanos(Duration.ofSeconds(1).toNanos());
    return Math.max(0, SYSTEM.getCpuLoad() - SYSTEM.getProcessCpuLoad());
  }

  private static String processor() {
    try (Stream<String> lines = Files.lines(Path.of("/proc/cpuinfo"))) {
      return lines
          .filter(line -> line.startsWith("model name"))
          .map(line -> line.substring(line.indexOf(':') + 1).strip())
          .findFirst()
          .orElse(SYSTEM.getArch());
    } catch (IOException notLinux) {
      return SYSTEM.getArch();
    }
  }
}
