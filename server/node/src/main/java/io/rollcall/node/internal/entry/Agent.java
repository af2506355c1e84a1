package io.rollcall.node.internal.entry;

import java.lang.instrument.Instrumentation;

/**
 * The agent's entry, and the only class that is built for Java 8. It lets nothing escape: an
 * exception from {@code premain}, or a class that is too new, would abort the JVM.
 */
@SuppressWarnings("NullAway") // JSpecify is not on the path of this class
public final class Agent {
  private static final int JAVA_17_CLASSES = 61;

  /** In place of the options: starts no node, and lets the library's see as the agent does. */
  private static final String LEND_ONLY = "library";

  private static volatile Instrumentation lent;

  private Agent() {}

  /** Null until the agent is loaded. Called by name. */
  public static Instrumentation instrumentation() {
    return lent;
  }

  public static void premain(String options, Instrumentation instrumentation) {
    start(options, instrumentation, false);
  }

  public static void agentmain(String options, Instrumentation instrumentation) {
    start(options, instrumentation, true);
  }

  private static void start(String options, Instrumentation instrumentation, boolean attached) {
    try {
      String classVersion = System.getProperty("java.class.version");
      if (Integer.parseInt(classVersion.substring(0, classVersion.indexOf('.')))
          < JAVA_17_CLASSES) {
        stepAside(
            "It needs Java 17 or later, and this is Java "
                + System.getProperty("java.version")
                + ".");
        return;
      }
      lent = instrumentation;
      if (LEND_ONLY.equals(options)) {
        return;
      }
      Class.forName("io.rollcall.node.internal.agent.AgentStarter")
          .getMethod("start", String.class, boolean.class)
          .invoke(null, options, attached);
    } catch (Throwable thrown) {
      stepAside(thrown.toString());
    }
  }

  private static void stepAside(String why) {
    System.err.println("rollcall: The agent is off. " + why.replace('\n', ' '));
  }
}
