package io.rollcall.internal.gateway.cli;

import static java.util.Objects.requireNonNull;

import io.rollcall.node.internal.agent.AgentOptions;
import io.rollcall.node.internal.config.NodeOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The agent's options as flags, for {@code rollcall node} and {@code rollcall attach}. */
@Command
final class NodeOptions {
  private @Nullable CommandSpec spec;

  @Spec(Spec.Target.MIXEE)
  void addFlagsTo(CommandSpec command) {
    spec = command;
    for (NodeOption option : NodeOption.values()) {
      OptionSpec.Builder flag =
          OptionSpec.builder(option.flag())
              .paramLabel(option.valueLabel())
              .description(option.help())
              .type(option.form() == NodeOption.Form.LIST ? List.class : String.class);
      if (option.form() == NodeOption.Form.SWITCH) {
        flag.arity("0..1").fallbackValue("true");
      }
      command.addOption(flag.build());
    }
  }

  /** The flags, and for those that are left out the variables, as the agent takes them. */
  String agentText(Map<String, String> environment) {
    Map<NodeOption, String> variables = AgentOptions.fromVariables(environment);
    StringJoiner text = new StringJoiner(",");
    for (NodeOption option : NodeOption.values()) {
      List<String> given = requireNonNull(spec).findOption(option.flag()).stringValues();
      String value = given.isEmpty() ? variables.get(option) : String.join(";", given);
      if (value == null) {
        continue;
      }
      if (option.form() == NodeOption.Form.FILE) {
        // A JVM that is attached to has a working directory of its own.
        value = Path.of(value).toAbsolutePath().toString();
      }
      if (value.contains(",")) {
        throw mistake(option.flag() + " cannot hold a comma");
      }
      text.add(option.key() + "=" + value);
    }
    try {
      AgentOptions.parse(text.toString(), Map.of());
    } catch (IllegalArgumentException e) {
      throw mistake(String.valueOf(e.getMessage()));
    }
    return text.toString();
  }

  ParameterException mistake(String message) {
    return new ParameterException(requireNonNull(spec).commandLine(), message);
  }
}
