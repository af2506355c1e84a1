package io.rollcall.node.internal.entry;

import java.lang.instrument.Instrumentation;

/**
 * The agent's entry, and the only class that is built for Java 8. It lets nothing escape: an
 * exception from {@code premain}, or a class that is too new, would abort the JVM.
 */
public final class Agent {
  private static final int JAVA_17_CLASSES = 61;

  private Agent() {}

  public static void premain(String options, Instrumentation instrumentation) {
    agentmain(options, instrumentation);
  }

  public static void agentmain(String options, Instrumentation instrumentation) {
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
      Class.forName("io.rollcall.node.internal.agent.AgentStarter")
          .getMethod("start", String.class, Instrumentation.class)
          .invoke(null, options, instrumentation);
    } catch (Throwable thrown) {
      stepAside(thrown.toString());
    }
  }

  private static void stepAside(String why) {
    System.err.println("rollcall: The agent is off. " + why.replace('\n', ' '));
  }
}
