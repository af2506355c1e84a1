package io.rollcall.node.internal.inspect.calls;

import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.node.internal.inspect.values.Packages;
import io.rollcall.node.internal.inspect.values.Renderer;
import io.rollcall.node.internal.secret.Secrets;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Parameter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The methods of one name in the classes of one name, and which of their values are secrets. */
final class WatchedMethod {
  final String className;
  final String name;

  /** By the number of parameters. What is secret in one overload is so in all of its length. */
  private final Map<Integer, boolean[]> secretParameters = new HashMap<>();

  private boolean secretResult;

  private WatchedMethod(List<Method> overloads) {
    className = overloads.get(0).getDeclaringClass().getName();
    name = overloads.get(0).getName();
    for (Method method : overloads) {
      Parameter[] parameters = method.getParameters();
      boolean[] secret = secretParameters.computeIfAbsent(parameters.length, boolean[]::new);
      for (int i = 0; i < parameters.length; i++) {
        // Without javac's -parameters, only the method's own name can tell.
        String known = parameters[i].isNamePresent() ? parameters[i].getName() : name;
        secret[i] |= Renderer.isSecret(known, parameters[i].getType());
      }
      secretResult |= Secrets.isSecret(name) && Renderer.isSecret(name, method.getReturnType());
    }
  }

  /** Declines a name that is no method with code in an inspected class. */
  static WatchedMethod find(String written, List<Class<?>> loaded, Packages packages) {
    packages.check(written);
    List<Class<?>> classes = packages.among(loaded);
    int dot = written.lastIndexOf('.');
    String owner = written.substring(0, dot).replace('$', '.');
    String name = written.substring(dot + 1);
    List<Class<?>> owners =
        classes.stream().filter(c -> Packages.written(c).equals(owner)).toList();
    List<Method> overloads =
        owners.stream()
            .flatMap(WatchedMethod::methodsOf)
            .filter(method -> method.getName().equals(name))
            .toList();
    if (!overloads.isEmpty()) {
      return new WatchedMethod(overloads);
    }
    // For an abstract or an inherited method, the classes that have its code.
    List<String> related =
        namesIn(classes.stream().filter(type -> owners.stream().anyMatch(o -> areKin(o, type))))
            .filter(each -> each.endsWith("." + name))
            .toList();
    throw ErrorCode.UNKNOWN_NAME.error(
        "No loaded class has code for the method %.200s%s",
        written,
        Packages.nearest(
            written, related.isEmpty() ? namesIn(classes.stream()).toList() : related));
  }

  String key() {
    return className + "." + name;
  }

  boolean[] secretParameters(int count) {
    return secretParameters.getOrDefault(count, new boolean[count]);
  }

  boolean hasSecretResult() {
    return secretResult;
  }

  private static boolean areKin(Class<?> one, Class<?> other) {
    return one.isAssignableFrom(other) || other.isAssignableFrom(one);
  }

  private static Stream<String> namesIn(Stream<Class<?>> classes) {
    return classes
        .flatMap(WatchedMethod::methodsOf)
        .map(method -> Packages.written(method.getDeclaringClass()) + "." + method.getName());
  }

  private static Stream<Method> methodsOf(Class<?> type) {
    try {
      return Stream.of(type.getDeclaredMethods())
          .filter(method -> !method.isSynthetic())
          .filter(method -> (method.getModifiers() & (Modifier.ABSTRACT | Modifier.NATIVE)) == 0);
    } catch (LinkageError absentType) {
      return Stream.of();
    }
  }
}
