package io.rollcall.node.internal.agent;

import io.rollcall.node.internal.NodeConfig;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads {@code name=value,name=value} and the {@code ROLLCALL_*} variables. It uses no lambdas,
 * whose first use would delay the host's {@code main}.
 */
public final class AgentOptions {
  private static final List<String> NAMES =
      List.of(
          "server",
          "id",
          "service",
          "labels",
          "token",
          "tls",
          "tls_ca",
          "memory",
          "rules",
          "workers",
          "max_fragments",
          "deadline_ms");
  private static final String SIZE_UNITS = "kmg";

  private AgentOptions() {}

  /**
   * An option wins over its variable. Other variables of our prefix are ignored, as Kubernetes sets
   * some.
   *
   * @throws IllegalArgumentException with a sentence for the user
   */
  public static NodeConfig parse(@Nullable String text, Map<String, String> environment) {
    Map<String, String> options = fromVariables(environment);
    options.putAll(split(text == null ? "" : text));
    NodeConfig.Builder config = new NodeConfig.Builder();
    for (Map.Entry<String, String> option : options.entrySet()) {
      String value = option.getValue();
      switch (option.getKey()) {
        case "server" -> config.server(value);
        case "id" -> config.id(value);
        case "service" -> config.service(value);
        case "labels" -> addLabels(config, value);
        case "token" -> config.token(value);
        case "tls" -> config.tls(flag(option));
        case "tls_ca" -> config.tlsCa(Path.of(value));
        case "memory" -> config.memoryBudget(size("memory", value));
        case "rules" -> config.rules(value);
        case "workers" -> config.workers(count(option));
        case "max_fragments" -> config.maxFragments(count(option));
        case "deadline_ms" -> config.deadline(Duration.ofMillis(count(option)));
        default ->
            throw new IllegalArgumentException(
                "There is no option '"
                    + option.getKey()
                    + "'; the options are "
                    + String.join(", ", NAMES)
                    + ".");
      }
    }
    return config.build();
  }

  /** The options that the variables give, by name, in a map that may be changed. */
  public static Map<String, String> fromVariables(Map<String, String> environment) {
    Map<String, String> options = new LinkedHashMap<>();
    for (String name : NAMES) {
      String variable = environment.get("ROLLCALL_" + name.toUpperCase(Locale.ROOT));
      if (variable != null && !variable.isBlank()) {
        options.put(name, variable.strip());
      }
    }
    return options;
  }

  private static Map<String, String> split(String text) {
    Map<String, String> options = new LinkedHashMap<>();
    for (String option : text.split(",", -1)) {
      if (option.isBlank()) {
        continue;
      }
      String[] parts = option.split("=", 2);
      if (parts.length < 2) {
        // What follows a token may be the rest of it.
        throw new IllegalArgumentException(
            options.containsKey("token")
                ? "An option after the token is not name=value; give a token with a comma in ROLLCALL_TOKEN."
                : "An option must be name=value, not '"
                    + option
                    + "'; a list's items have ; between them.");
      }
      if (options.put(parts[0].strip(), parts[1].strip()) != null) {
        throw new IllegalArgumentException("The option " + parts[0].strip() + " is given twice.");
      }
    }
    return options;
  }

  private static void addLabels(NodeConfig.Builder config, String labels) {
    for (String label : labels.split(";", -1)) {
      String[] parts = label.split("=", 2);
      if (parts.length < 2) {
        throw new IllegalArgumentException("A label must be name=value, not '" + label + "'.");
      }
      config.label(parts[0].strip(), parts[1].strip());
    }
  }

  private static boolean flag(Map.Entry<String, String> option) {
    String value = option.getValue();
    if (!value.equalsIgnoreCase("true") && !value.equalsIgnoreCase("false")) {
      throw new IllegalArgumentException(
          "The option " + option.getKey() + " must be true or false, not '" + value + "'.");
    }
    return Boolean.parseBoolean(value);
  }

  private static int count(Map.Entry<String, String> option) {
    try {
      return Integer.parseInt(option.getValue());
    } catch (NumberFormatException e) {
      throw new IllegalArgumentException(
          "The option "
              + option.getKey()
              + " must be a whole number, not '"
              + option.getValue()
              + "'.",
          e);
    }
  }

  public static long size(String option, String text) {
    Matcher parts =
        Pattern.compile("([0-9]{1,18})(?:([kmg])b?)?").matcher(text.toLowerCase(Locale.ROOT));
    if (parts.matches()) {
      int shift = parts.group(2) == null ? 0 : 10 * (SIZE_UNITS.indexOf(parts.group(2)) + 1);
      long number = Long.parseLong(parts.group(1));
      if (number <= Long.MAX_VALUE >> shift) {
        return number << shift;
      }
    }
    throw new IllegalArgumentException(
        "The option " + option + " must be a size such as 64m, not '" + text + "'.");
  }
}
