package io.rollcall.internal.gateway.cli;

import static java.util.Objects.requireNonNull;

import io.rollcall.node.internal.agent.AgentOptions;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The agent's options as flags, for {@code rollcall node} and {@code rollcall attach}. */
final class NodeOptions {
  @Spec(Spec.Target.MIXEE)
  private @Nullable CommandSpec spec;

  @Option(
      names = "--server",
      paramLabel = "HOST:PORT",
      description = "A server to join. May be repeated.")
  private List<String> servers = new ArrayList<>();

  @Option(
      names = "--id",
      paramLabel = "ID",
      description = "The node_id (default: the host's name and the process id).")
  private @Nullable String id;

  @Option(names = "--service", paramLabel = "NAME", description = "The node_service.")
  private @Nullable String service;

  @Option(names = "--labels", paramLabel = "NAME=VALUE", description = "A label. May be repeated.")
  private List<String> labels = new ArrayList<>();

  @Option(
      names = "--token",
      paramLabel = "TOKEN",
      description =
          "The node's token. Other users can read a command line, so prefer ROLLCALL_TOKEN.")
  private @Nullable String token;

  @Option(
      names = "--tls",
      arity = "0..1",
      fallbackValue = "true",
      paramLabel = "true|false",
      description = "Reaches the servers over TLS.")
  private @Nullable String tls;

  @Option(
      names = "--tls-ca",
      paramLabel = "FILE",
      description = "Turns TLS on, and trusts this PEM file in place of the JVM's authorities.")
  private @Nullable Path tlsCa;

  @Option(
      names = "--memory",
      paramLabel = "SIZE",
      description =
          "The heap that statements may use, such as 16m (default: the lesser of 64m and a tenth of the heap).")
  private @Nullable String memory;

  @Option(
      names = "--rules",
      paramLabel = "RULE",
      description =
          "A filter rule, such as '!jvm.properties' after '*.*', for the tables to offer. May be repeated.")
  private List<String> rules = new ArrayList<>();

  @Option(
      names = "--workers",
      paramLabel = "N",
      description = "The threads that run statements (default: 2 to 4).")
  private @Nullable String workers;

  @Option(
      names = "--max-fragments",
      paramLabel = "N",
      description = "The fragments that may be running or waiting (default: 128).")
  private @Nullable String maxFragments;

  @Option(
      names = "--deadline-ms",
      paramLabel = "MS",
      description = "How long one statement may occupy a worker (default: 300000).")
  private @Nullable String deadline;

  /** The flags, and for those that are left out the variables, as the agent takes them. */
  String agentText(Map<String, String> environment) {
    Map<String, String> options = AgentOptions.fromVariables(environment);
    put(options, "server", servers.isEmpty() ? null : String.join(";", servers));
    put(options, "id", id);
    put(options, "service", service);
    put(options, "labels", labels.isEmpty() ? null : String.join(";", labels));
    put(options, "token", token);
    put(options, "tls", tls);
    put(options, "tls_ca", tlsCa == null ? null : tlsCa.toString());
    // A JVM that is attached to has a working directory of its own.
    options.computeIfPresent("tls_ca", (name, file) -> Path.of(file).toAbsolutePath().toString());
    put(options, "memory", memory);
    put(options, "rules", rules.isEmpty() ? null : String.join(";", rules));
    put(options, "workers", workers);
    put(options, "max_fragments", maxFragments);
    put(options, "deadline_ms", deadline);
    StringJoiner text = new StringJoiner(",");
    options.forEach(
        (name, value) -> {
          if (value.contains(",")) {
            throw mistake("--" + name + " cannot hold a comma");
          }
          text.add(name + "=" + value);
        });
    try {
      AgentOptions.parse(text.toString(), Map.of());
    } catch (IllegalArgumentException e) {
      throw mistake(String.valueOf(e.getMessage()));
    }
    return text.toString();
  }

  private static void put(Map<String, String> options, String name, @Nullable String value) {
    if (value != null) {
      options.put(name, value);
    }
  }

  private ParameterException mistake(String message) {
    return new ParameterException(requireNonNull(spec).commandLine(), message);
  }
}
