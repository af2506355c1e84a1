package io.rollcall.internal.gateway.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.rollcall.internal.gateway.shell.Shell;
import io.rollcall.jdbc.internal.Version;
import java.io.PrintStream;
import java.sql.SQLException;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;

/**
 * The {@code rollcall} command. A subcommand fails by throwing an exception whose message is one
 * sentence for the user.
 */
@Command(
    name = "rollcall",
    description = "SQL over the live memory of every process in a cluster.",
    scope = ScopeType.INHERIT,
    mixinStandardHelpOptions = true,
    versionProvider = Main.VersionLine.class)
public final class Main {
  private static final List<Class<?>> COMMANDS =
      List.of(
          DemoCommand.class,
          ServerCommand.class,
          NodeCommand.class,
          AttachCommand.class,
          SqlCommand.class,
          HashPasswordCommand.class,
          ArchiveClassesCommand.class,
          BenchCommand.class);

  private Main() {}

  public static void main(String[] arguments) {
    if (arguments.length == 0) {
      command("").usage(System.err);
      System.exit(CommandLine.ExitCode.USAGE);
    }
    System.exit(command(arguments[0]).execute(arguments));
  }

  /** With only the subcommand of that name, if there is one, since each takes time to set up. */
  static CommandLine command(String name) {
    List<Class<?>> named =
        COMMANDS.stream()
            .filter(each -> requireNonNull(each.getAnnotation(Command.class)).name().equals(name))
            .toList();
    CommandLine command = new CommandLine(new Main());
    (named.isEmpty() ? COMMANDS : named).forEach(command::addSubcommand);
    return command
        .setExpandAtFiles(false)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setParameterExceptionHandler((mistake, unused) -> explainUsage(mistake))
        .setExecutionExceptionHandler(Main::explainFailure);
  }

  private static int explainUsage(ParameterException mistake) {
    CommandLine command = mistake.getCommandLine();
    command
        .getErr()
        .println(
            "Error: "
                + requireNonNull(mistake.getMessage()).replaceFirst("\\.$", "")
                + "; see '"
                + command.getCommandSpec().qualifiedName()
                + " --help'.");
    return CommandLine.ExitCode.USAGE;
  }

  private static int explainFailure(Exception failure, CommandLine unused, ParseResult parsed) {
    String state =
        failure instanceof SQLException sql ? " (SQLSTATE " + sql.getSQLState() + ")" : "";
    String line = "Error: " + requireNonNullElse(failure.getMessage(), failure.toString()) + state;
    new PrintStream(System.err, true, UTF_8).println(Shell.printable(line));
    return CommandLine.ExitCode.SOFTWARE;
  }

  static final class VersionLine implements IVersionProvider {

    @Override
    public String[] getVersion() {
      return new String[] {"Rollcall " + Version.DRIVER.text()};
    }
  }
}
