package io.rollcall.node.internal.agent;

import io.rollcall.node.internal.config.NodeConfig;
import io.rollcall.node.internal.config.NodeOption;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * Reads {@code name=value,name=value} and the {@code ROLLCALL_*} variables. It uses no lambdas,
 * whose first use would delay the host's {@code main}.
 */
public final class AgentOptions {
  private AgentOptions() {}

  /**
   * An option wins over its variable. Other variables of our prefix are ignored, as Kubernetes sets
   * some.
   *
   * @throws IllegalArgumentException with a sentence for the user
   */
  public static NodeConfig parse(@Nullable String text, Map<String, String> environment) {
    Map<NodeOption, String> options = fromVariables(environment);
    options.putAll(split(text == null ? "" : text));
    NodeConfig.Builder config = new NodeConfig.Builder();
    for (Map.Entry<NodeOption, String> option : options.entrySet()) {
      option.getKey().set(config, option.getValue());
    }
    return config.build();
  }

  /** The options that the variables give, in a map that may be changed. */
  public static Map<NodeOption, String> fromVariables(Map<String, String> environment) {
    Map<NodeOption, String> options = new LinkedHashMap<>();
    for (NodeOption option : NodeOption.values()) {
      String variable = environment.get(option.variable());
      if (variable != null && !variable.isBlank()) {
        options.put(option, variable.strip());
      }
    }
    return options;
  }

  private static Map<NodeOption, String> split(String text) {
    Map<NodeOption, String> options = new LinkedHashMap<>();
    for (String option : text.split(",", -1)) {
      if (option.isBlank()) {
        continue;
      }
      String[] parts = option.split("=", 2);
      if (parts.length < 2) {
        // What follows a token may be the rest of it.
        throw new IllegalArgumentException(
            options.containsKey(NodeOption.TOKEN)
                ? "An option after the token is not name=value; give a token with a comma in ROLLCALL_TOKEN."
                : "An option must be name=value, not '"
                    + option
                    + "'; a list's items have ; between them.");
      }
      if (options.put(named(parts[0].strip()), parts[1].strip()) != null) {
        throw new IllegalArgumentException("The option " + parts[0].strip() + " is given twice.");
      }
    }
    return options;
  }

  private static NodeOption named(String key) {
    StringJoiner all = new StringJoiner(", ");
    for (NodeOption option : NodeOption.values()) {
      if (option.key().equals(key)) {
        return option;
      }
      all.add(option.key());
    }
    throw new IllegalArgumentException(
        "There is no option '" + key + "'; the options are " + all + ".");
  }
}
