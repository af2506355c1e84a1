package io.rollcall.internal.gateway.cli;

import com.sun.tools.attach.AgentInitializationException;
import com.sun.tools.attach.AgentLoadException;
import com.sun.tools.attach.AttachNotSupportedException;
import com.sun.tools.attach.VirtualMachine;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code rollcall attach}. */
@Command(
    name = "attach",
    description = "Makes a running JVM a node, until that JVM exits.",
    sortOptions = false)
final class AttachCommand implements Callable<Integer> {
  @Parameters(paramLabel = "PID", description = "The process id of a JVM of Java 17 or later.")
  private long pid;

  @Mixin private NodeOptions options = new NodeOptions();

  @Override
  public Integer call() throws IOException {
    String agentOptions = options.agentText(System.getenv());
    if (ModuleLayer.boot().findModule("jdk.attach").isEmpty()) {
      throw new IOException("Attaching needs a JDK, and this Java has no module jdk.attach.");
    }
    ProcessHandle target =
        ProcessHandle.of(pid)
            .orElseThrow(() -> new IOException("There is no process " + pid + "."));
    checkAttachable(target);
    Loader.load(pid, Home.resolve("rollcall-node.jar"), agentOptions);
    System.out.println(
        "Process " + pid + " runs the agent, which joins its servers in the background.");
    return 0;
  }

  /** Attaching begins with a SIGQUIT, which ends any process but a JVM that expects it. */
  private static void checkAttachable(ProcessHandle target) throws IOException {
    Path proc = Path.of("/proc", Long.toString(target.pid()));
    boolean jvm;
    if (Files.isDirectory(proc)) {
      try (Stream<String> mappings =
          Files.lines(proc.resolve("maps"), StandardCharsets.ISO_8859_1)) {
        jvm = mappings.anyMatch(line -> line.contains("/libjvm.so"));
      } catch (IOException e) {
        throw new IOException(
            "Cannot inspect process " + target.pid() + "; attach as the user who runs it.", e);
      }
      if (jvm && !catchesQuit(proc)) {
        throw new IOException(
            "Process "
                + target.pid()
                + " cannot be attached to: it is still starting, or runs with -Xrs.");
      }
    } else {
      jvm = Loader.isListed(target.pid());
    }
    if (!jvm) {
      throw new IOException("Process " + target.pid() + " is not a JVM.");
    }
  }

  private static boolean catchesQuit(Path proc) throws IOException {
    int quit = 1 << 2;
    return Files.readAllLines(proc.resolve("status"), StandardCharsets.ISO_8859_1).stream()
        .filter(line -> line.startsWith("SigCgt:"))
        .anyMatch(line -> (Character.digit(line.charAt(line.length() - 1), 16) & quit) != 0);
  }

  /** Apart, so that the other commands run on a Java without the attach API. */
  private static final class Loader {
    private Loader() {}

    static boolean isListed(long pid) {
      return VirtualMachine.list().stream().anyMatch(jvm -> jvm.id().equals(Long.toString(pid)));
    }

    static void load(long pid, Path agent, String options) throws IOException {
      try {
        VirtualMachine jvm = VirtualMachine.attach(Long.toString(pid));
        try {
          String version = jvm.getSystemProperties().getProperty("java.specification.version", "");
          if (version.matches("1\\..*|9|1[0-6]")) {
            throw new IOException("it runs Java " + version + ", and the agent needs 17");
          }
          jvm.loadAgent(agent.toString(), options);
        } finally {
          jvm.detach();
        }
      } catch (AttachNotSupportedException
          | AgentLoadException
          | AgentInitializationException
          | IOException e) {
        throw new IOException("Cannot attach to process " + pid + ": " + e.getMessage() + ".", e);
      }
    }
  }
}
