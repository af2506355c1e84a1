package io.rollcall.node.internal.inspect.values;

import io.rollcall.internal.protocol.ErrorCode;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** The packages that the option {@code inspect} names. Immutable. */
public final class Packages {
  private static final int HINTS = 3;
  private static final int MAX_COMPARED_LENGTH = 300;

  private final List<String> prefixes;

  public Packages(List<String> names) {
    prefixes = names.stream().map(name -> name + ".").toList();
  }

  /** Whether the class lies within them. Ours and the JDK's never do, however wide they are. */
  public boolean own(Class<?> type) {
    return own(type.getName())
        && !type.isHidden()
        && type.getClassLoader() != null
        && type.getClassLoader() != ClassLoader.getPlatformClassLoader();
  }

  public boolean own(String name) {
    for (String prefix : prefixes) {
      if (name.startsWith(prefix)) {
        return !name.startsWith("io.rollcall.node.");
      }
    }
    return false;
  }

  /** Declines a path or a method that begins elsewhere. */
  public void check(String name) {
    if (!own(name)) {
      throw ErrorCode.WRONG_STATE.error(
          "%.200s lies outside the packages of the agent's option inspect (%s).",
          name, String.join(" ", prefixes).replaceAll("\\.( |$)", "$1"));
    }
  }

  /** The classes that have source code of their own. */
  public List<Class<?>> among(Collection<Class<?>> loaded) {
    return loaded.stream().filter(type -> own(type) && !type.getName().contains("$$")).toList();
  }

  /** As people write it: a nested class with a dot. */
  public static String written(Class<?> type) {
    return type.getName().replace('$', '.');
  }

  /** The end of an error's sentence, with the names that are most like the wrong one. */
  public static String nearest(String wrong, Collection<String> names) {
    String wanted = folded(wrong);
    return names.isEmpty()
        ? "."
        : names.stream()
            .distinct()
            .map(name -> new Hint(name, distance(wanted, folded(name))))
            .sorted(Comparator.comparingInt(Hint::distance).thenComparing(Hint::name))
            .limit(HINTS)
            .map(Hint::name)
            .collect(Collectors.joining(", ", "; the nearest are ", "."));
  }

  private record Hint(String name, int distance) {}

  private static String folded(String name) {
    return name.substring(0, Math.min(name.length(), MAX_COMPARED_LENGTH)).toLowerCase(Locale.ROOT);
  }

  private static int distance(String one, String other) {
    int[] costs = new int[other.length() + 1];
    java.util.Arrays.setAll(costs, j -> j);
    for (int i = 1; i <= one.length(); i++) {
      int diagonal = costs[0]++;
      for (int j = 1; j <= other.length(); j++) {
        int replaced = diagonal + (one.charAt(i - 1) == other.charAt(j - 1) ? 0 : 1);
        diagonal = costs[j];
        costs[j] = Math.min(replaced, Math.min(costs[j], costs[j - 1]) + 1);
      }
    }
    return costs[other.length()];
  }
}
