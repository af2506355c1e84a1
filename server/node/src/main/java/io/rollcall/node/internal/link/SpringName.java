package io.rollcall.node.internal.link;

import io.rollcall.node.internal.config.Host;
import io.rollcall.node.internal.reach.Reach;
import io.rollcall.node.internal.table.Text;
import java.lang.instrument.Instrumentation;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Looks for {@code spring.application.name}, which an application knows only once it has begun. */
final class SpringName {
  private static final String FACTORY =
      "org.springframework.beans.factory.support.DefaultListableBeanFactory";

  /** An application that has no name after this many seconds is taken to get none. */
  private static final int LAST_LOOK = 900;

  private final Host host;
  private int seconds;
  private int nextLook;

  SpringName(Host host) {
    this.host = host;
  }

  /** Called once a second. It looks ever more rarely, and gives the name only once. */
  Optional<String> poll() {
    if (nextLook > LAST_LOOK || seconds++ < nextLook) {
      return Optional.empty();
    }
    nextLook = seconds + seconds / 4;
    try {
      String name = look();
      if (name != null) {
        nextLook = Integer.MAX_VALUE;
        return Optional.of(Text.checkName("A node's service", name));
      }
    } catch (RuntimeException | LinkageError unusable) {
      // The node keeps the name that it has.
    }
    return Optional.empty();
  }

  private @Nullable String look() {
    Instrumentation agent = host.instrumentation();
    if (agent == null) {
      return System.getProperty("spring.application.name");
    }
    // Checked first, so that other hosts do not pay for the classes that look into objects.
    boolean hasSpring =
        Stream.of(agent.getAllLoadedClasses()).anyMatch(type -> type.getName().equals(FACTORY));
    Reach reach = hasSpring ? Reach.into(host) : null;
    return reach == null ? null : reach.applicationName();
  }
}
