package io.rollcall.node.internal.reach;

import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The Spring contexts of this JVM, found from the two static fields in which Spring lists them. */
final class Spring {
  private static final String FACTORY =
      "org.springframework.beans.factory.support.DefaultListableBeanFactory";
  private static final String BOOT = "org.springframework.boot.SpringApplication";

  private final Fields fields;
  private final List<Object> factories = new ArrayList<>();

  Spring(Reach reach) {
    fields = reach.fields();
    for (Class<?> type : reach.classesNamed(BOOT)) {
      Object contexts = fields.get(fields.getStatic(type, "shutdownHook"), "contexts");
      if (contexts != null) {
        reach
            .containers()
            .elements(contexts, Reach.SAMPLE, context -> add(fields.get(context, "beanFactory")));
      }
    }
    for (Class<?> type : reach.classesNamed(FACTORY)) {
      if (fields.getStatic(type, "serializableFactories") instanceof ConcurrentHashMap<?, ?> all) {
        for (Object each : all.values()) {
          add(each instanceof Reference<?> reference ? reference.get() : null);
        }
      }
    }
  }

  /** The singletons of each context, in the order of their names. */
  List<Map<String, Object>> beans() {
    List<Map<String, Object>> all = new ArrayList<>();
    for (Object factory : factories) {
      Map<String, Object> sorted = new TreeMap<>();
      singletons(factory).forEach((name, bean) -> sorted.put((String) name, bean));
      all.add(sorted);
    }
    return all;
  }

  /** The one place that runs a framework's code, as only Spring knows its order of sources. */
  @Nullable String applicationName() {
    for (Object factory : factories) {
      Object environment = singletons(factory).get("environment");
      try {
        if (environment != null
            && resolverIn(environment)
                    .getMethod("getProperty", String.class)
                    .invoke(environment, "spring.application.name")
                instanceof String name
            && !name.isBlank()) {
          return name.strip();
        }
      } catch (ReflectiveOperationException unresolved) {
        // Another context may know it.
      }
    }
    return null;
  }

  /** The environment's own class is not public. */
  private static Class<?> resolverIn(Object environment) throws ClassNotFoundException {
    return Class.forName(
        "org.springframework.core.env.PropertyResolver",
        false,
        environment.getClass().getClassLoader());
  }

  private Map<?, ?> singletons(Object factory) {
    return fields.get(factory, "singletonObjects") instanceof ConcurrentHashMap<?, ?> beans
        ? beans
        : Map.of();
  }

  private void add(@Nullable Object factory) {
    if (factory != null && factories.stream().noneMatch(known -> known == factory)) {
      factories.add(factory);
      add(fields.get(factory, "parentBeanFactory"));
    }
  }
}
