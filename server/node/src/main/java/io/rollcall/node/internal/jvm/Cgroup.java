package io.rollcall.node.internal.jvm;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The limits of this process's control groups, of version 1 or 2. Null is for no limit. */
final class Cgroup {
  private final Path root;
  private final List<String> memberships;
  private final List<String> mounts;

  /** The process's own folder first, and then those above it, whose limits hold for it too. */
  private record Hierarchy(boolean unified, List<Path> folders) {
    <T extends Comparable<T>> @Nullable Path tightest(Function<Path, @Nullable T> limit) {
      return folders.stream()
          .filter(folder -> limit.apply(folder) != null)
          .min(Comparator.comparing(limit))
          .orElse(null);
    }
  }

  /** The root is that of the file system. */
  Cgroup(Path root) {
    this.root = root;
    memberships = lines(root.resolve("proc/self/cgroup"));
    mounts = lines(root.resolve("proc/self/mountinfo"));
  }

  @Nullable Long memoryLimit() {
    Hierarchy memory = hierarchy("memory");
    Path folder = memory.tightest(each -> memoryLimit(memory, each));
    return folder == null ? null : memoryLimit(memory, folder);
  }

  /** In processors. */
  @Nullable Double cpuLimit() {
    Hierarchy cpu = hierarchy("cpu");
    Path folder = cpu.tightest(each -> cpuLimit(cpu, each));
    return folder == null ? null : cpuLimit(cpu, folder);
  }

  /** It is counted in the group that has the limit. */
  @Nullable Long throttledMillis() {
    Hierarchy cpu = hierarchy("cpu");
    Path folder = cpu.tightest(each -> cpuLimit(cpu, each));
    if (folder == null) {
      return null;
    }
    Long time =
        figure(folder.resolve("cpu.stat"), cpu.unified() ? "throttled_usec" : "throttled_time");
    return time == null ? null : time / (cpu.unified() ? 1_000 : 1_000_000);
  }

  /** The first number on the line that starts so; null if there is none, as for "max". */
  static @Nullable Long figure(Path file, String start) {
    return lines(file).stream()
        .filter(line -> line.startsWith(start))
        .findFirst()
        .map(line -> number(line.substring(start.length()).strip().split("\\s", 2)[0]))
        .orElse(null);
  }

  private static @Nullable Long memoryLimit(Hierarchy memory, Path folder) {
    return figure(folder.resolve(memory.unified() ? "memory.max" : "memory.limit_in_bytes"), "");
  }

  private static @Nullable Double cpuLimit(Hierarchy cpu, Path folder) {
    Long quota = figure(folder.resolve(cpu.unified() ? "cpu.max" : "cpu.cfs_quota_us"), "");
    if (quota == null) {
      return null;
    }
    Long period =
        cpu.unified()
            ? figure(folder.resolve("cpu.max"), quota + " ")
            : figure(folder.resolve("cpu.cfs_period_us"), "");
    return period == null ? null : (double) quota / period;
  }

  /** Where both versions are mounted, a controller that version 1 has is not in version 2. */
  private Hierarchy hierarchy(String controller) {
    String own = groupOf(controller);
    boolean unified = own == null;
    String group = Objects.requireNonNullElse(unified ? groupOf("") : own, "/");
    for (String mount : mounts) {
      // ID PARENT DEVICE ROOT PLACE OPTIONS... - TYPE SOURCE CONTROLLERS
      List<String> words = List.of(mount.split(" ", -1));
      int dash = words.indexOf("-");
      if (dash > 4
          && words.size() > dash + 3
          && words.get(dash + 1).equals(unified ? "cgroup2" : "cgroup")
          && (unified || List.of(words.get(dash + 3).split(",", -1)).contains(controller))) {
        return new Hierarchy(unified, folders(Path.of(group), words.get(3), words.get(4)));
      }
    }
    return new Hierarchy(unified, List.of());
  }

  /** A container sees only its own part of the tree, mounted as if that were all. */
  private List<Path> folders(Path group, String mounted, String place) {
    List<Path> folders = new ArrayList<>(List.of(root.resolve(place.substring(1))));
    if (group.startsWith(mounted)) {
      for (int i = Path.of(mounted).getNameCount(); i < group.getNameCount(); i++) {
        folders.add(0, folders.get(0).resolve(group.getName(i).toString()));
      }
    }
    return folders;
  }

  /** Each line is ID:CONTROLLERS:GROUP, and version 2 names no controllers. */
  private @Nullable String groupOf(String controller) {
    return memberships.stream()
        .map(line -> line.split(":", 3))
        .filter(parts -> parts.length == 3 && List.of(parts[1].split(",", -1)).contains(controller))
        .map(parts -> parts[2])
        .findFirst()
        .orElse(null);
  }

  /** Version 1 says "no limit" with -1, or with a number of 19 digits. */
  private static @Nullable Long number(String word) {
    return word.matches("\\d{1,18}") ? Long.valueOf(word) : null;
  }

  private static List<String> lines(Path file) {
    try {
      return Files.readAllLines(file, ISO_8859_1);
    } catch (IOException absent) {
      return List.of();
    }
  }
}
