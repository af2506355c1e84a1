package io.rollcall.node.internal.inspect.rewrite;

import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A probe, and the methods that it goes into.
 *
 * @param key what rewritten methods find the probe by; no two hooks at a time share one
 * @param loading chooses among the classes that are loaded or rewritten from now on
 * @param loaded chooses those that are to be rewritten at once, with their superclasses if {@code
 *     inherited}
 * @param methods tests a method's name followed by its descriptor, as in {@code close()V}
 */
public record Hook(
    String key,
    Predicate<ClassFile> loading,
    Predicate<Class<?>> loaded,
    boolean inherited,
    Predicate<String> methods,
    Probe probe,
    Gaps gaps) {

  /**
   * For the methods that begin so, in the classes of those names. Both lists have blanks between
   * their items. A blank before the first keeps the shading of our jar from renaming it.
   */
  public static Hook named(String classNames, String methodStarts, Probe probe, Gaps gaps) {
    Set<String> names = items(classNames).collect(Collectors.toUnmodifiableSet());
    return new Hook(
        classNames + " " + methodStarts,
        file -> names.contains(file.name()),
        type -> names.contains(type.getName()),
        false,
        beginning(methodStarts),
        probe,
        gaps);
  }

  /** For the methods of an interface, whoever implements it. The probe must check its object. */
  public static Hook implementing(
      Class<?> type, Predicate<ClassFile> likely, String methodStarts, Probe probe, Gaps gaps) {
    return new Hook(
        type.getName() + " " + methodStarts,
        likely,
        type::isAssignableFrom,
        true,
        beginning(methodStarts),
        probe,
        gaps);
  }

  private static Predicate<String> beginning(String starts) {
    String[] all = items(starts).toArray(String[]::new);
    return method -> {
      for (String start : all) {
        if (method.startsWith(start)) {
          return true;
        }
      }
      return false;
    };
  }

  private static Stream<String> items(String list) {
    return Stream.of(list.strip().split("\\s+"));
  }
}
