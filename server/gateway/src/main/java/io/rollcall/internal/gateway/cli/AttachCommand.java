package io.rollcall.internal.gateway.cli;

import com.sun.tools.attach.AgentInitializationException;
import com.sun.tools.attach.AgentLoadException;
import com.sun.tools.attach.AttachNotSupportedException;
import com.sun.tools.attach.VirtualMachine;
import io.rollcall.node.internal.agent.AgentOptions;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code rollcall attach}. */
@Command(
    name = "attach",
    description = "Makes running JVMs nodes, until they exit.",
    sortOptions = false)
final class AttachCommand implements Callable<Integer> {
  @Parameters(
      paramLabel = "PID",
      arity = "0..*",
      description = "The process ids of JVMs of Java 17 or later. With none, lists the JVMs.")
  private Set<Long> pids = new LinkedHashSet<>();

  @Mixin private NodeOptions options = new NodeOptions();

  @Override
  public Integer call() throws IOException {
    if (ModuleLayer.boot().findModule("jdk.attach").isEmpty()) {
      throw new IOException("Attaching needs a JDK, and this Java has no module jdk.attach.");
    }
    if (pids.isEmpty()) {
      listJvms();
      return 0;
    }
    String agentOptions = options.agentText(System.getenv());
    if (pids.size() > 1 && AgentOptions.parse(agentOptions, Map.of()).id() != null) {
      throw options.mistake("An id names one node; leave --id and ROLLCALL_ID out for several");
    }
    int exit = 0;
    for (long pid : pids) {
      try {
        checkAttachable(
            ProcessHandle.of(pid)
                .orElseThrow(() -> new IOException("There is no process " + pid + ".")));
        Loader.load(pid, Home.resolve("rollcall-node.jar"), agentOptions);
        System.out.println(
            "Process " + pid + " runs the agent, which joins its servers in the background.");
      } catch (IOException e) {
        System.err.println("Error: " + e.getMessage());
        exit = 1;
      }
    }
    return exit;
  }

  /** Without their arguments, which may hold secrets. */
  private static void listJvms() {
    Map<Long, String> commands = Loader.commands();
    List<ProcessHandle> jvms =
        ProcessHandle.allProcesses()
            .filter(process -> !process.equals(ProcessHandle.current()) && isAttachable(process))
            .sorted()
            .toList();
    for (ProcessHandle jvm : jvms) {
      String program = commands.getOrDefault(jvm.pid(), jvm.info().command().orElse(""));
      System.out.println(jvm.pid() + " " + program.split(" ", 2)[0].replaceAll("\\p{Cc}", "?"));
    }
    System.err.println(
        jvms.isEmpty()
            ? "This user runs no JVM that can be attached to."
            : "Attach with: rollcall attach PID... --server HOST:PORT");
  }

  private static boolean isAttachable(ProcessHandle process) {
    try {
      checkAttachable(process);
      return true;
    } catch (IOException | UncheckedIOException notSo) {
      return false;
    }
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
      jvm = Loader.commands().containsKey(target.pid());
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

    static Map<Long, String> commands() {
      Map<Long, String> commands = new HashMap<>();
      VirtualMachine.list().forEach(jvm -> commands.put(Long.valueOf(jvm.id()), jvm.displayName()));
      return commands;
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
