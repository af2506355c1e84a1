package io.rollcall.node.internal.jvm;

import static io.rollcall.node.internal.secret.Secrets.MASK;

import io.rollcall.internal.protocol.Wildcard;
import io.rollcall.node.internal.secret.Secrets;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * What statements see of variables, properties and arguments: their names, and only those values
 * that the JDK sets or that the option {@code show} names. No list of bad names can be complete.
 */
final class Disclosure {
  static final String COMMAND = "sun.java.command";

  private static final Set<String> OF_THE_JDK =
      Set.of(
          """
          file.encoding file.separator java.awt.headless java.class.version java.net.preferIPv4Stack
          java.net.preferIPv6Addresses java.runtime.name java.runtime.version
          java.specification.maintenance.version java.specification.name java.specification.vendor
          java.specification.version java.vendor java.vendor.url java.vendor.url.bug
          java.vendor.version java.version java.version.date java.vm.compressedOopsMode java.vm.info
          java.vm.name java.vm.specification.name java.vm.specification.vendor
          java.vm.specification.version java.vm.vendor java.vm.version jdk.debug line.separator
          native.encoding os.arch os.name os.version path.separator stderr.encoding stdin.encoding
          stdout.encoding sun.arch.data.model sun.cpu.endian sun.io.unicode.encoding
          sun.java.launcher sun.jnu.encoding sun.management.compiler user.country user.language
          user.timezone
          """
              .strip()
              .split("\\s+"));

  private static final Set<String> OPTION_VARIABLES =
      Set.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS");

  private static final Pattern MEASURE = Pattern.compile("-?\\d+(\\.\\d+)?[kKmMgGtT]?|true|false");

  /** The JVM's options that have no room for a user's text. */
  private static final Pattern PLAIN_OPTION =
      Pattern.compile(
          "-XX:[+-]\\w+|-X(mx|ms|mn|ss)\\d+[kKmMgGtT]?|-X(int|comp|mixed|batch|rs|noclassgc)"
              + "|-Xshare:(on|off|auto)|-(ea|da|esa|dsa|server|client)|-verbose(:(gc|class|jni))?"
              + "|--enable-preview|--enable-native-access=ALL-UNNAMED"
              + "|--add-(opens|exports)=(java|jdk)\\.[\\w.]+/[\\w.]+=ALL-UNNAMED");

  private static final Pattern SETTING = Pattern.compile("(?s)(-D|-XX:|--)([\\w.\\[\\]-]+)(=.*)?");
  private static final Pattern JVM_OPTION = Pattern.compile("(?s)-([A-Za-z]+(?:/a)?):(.*)");
  private static final Pattern QUOTED_WORD =
      Pattern.compile("(?:[^\\s\"']++|\"[^\"]*+\"?|'[^']*+'?)++");
  private static final Pattern PROPERTY_IN_TEXT =
      Pattern.compile("(?<![^\\s\\[,\"'])-D[\\w.-]++=(?:\"[^\"]*+\"|(?:(?!\\s-)[^\\n])*+)");

  private final List<String> exact;
  private final List<Wildcard> patterns;

  Disclosure(List<String> show) {
    exact = show;
    patterns = show.stream().map(Wildcard::glob).toList();
  }

  String property(String name, String value) {
    if (name.equals(COMMAND)) {
      return command(value);
    }
    return OF_THE_JDK.contains(name) ? value : setting(name, value);
  }

  String variable(String name, String value) {
    return OPTION_VARIABLES.contains(name)
        ? jvmArguments(QUOTED_WORD.matcher(value).results().map(MatchResult::group).toList())
        : setting(name, value);
  }

  /** The value of an option such as {@code MaxHeapSize}. */
  String vmOption(String name, String value) {
    return MEASURE.matcher(value).matches() ? value : setting(name, value);
  }

  String jvmArguments(List<String> arguments) {
    return arguments.stream().map(this::jvmArgument).collect(Collectors.joining(" "));
  }

  /** The main class or jar, and arguments whose bounds the JVM has not kept. */
  String command(String line) {
    List<String> words = List.of(line.split(" ", -1));
    StringJoiner shown = new StringJoiner(" ").add(words.get(0));
    // The flag whose value the next word would be.
    String flag = "";
    boolean hiding = false;
    for (String word : words.subList(1, words.size())) {
      Matcher setting = SETTING.matcher(word);
      boolean letter = word.matches("-[A-Za-z]");
      boolean awaitsSecret = Secrets.isSecret(flag);
      String text;
      if (!awaitsSecret && (letter || setting.matches())) {
        text = letter ? word : named(setting);
        flag = letter ? word.substring(1) : setting.group(3) == null ? setting.group(2) : "";
      } else {
        // As in -pTulip, a word with one dash may hold a value of its own.
        text = hiding ? MASK : setting(word.startsWith("-") && !awaitsSecret ? "" : flag, word);
        flag = "";
      }
      // One mask for all, or it would tell a passphrase's words.
      if (!(hiding && text.equals(MASK))) {
        shown.add(text);
      }
      hiding = text.endsWith(MASK);
    }
    return shown.toString();
  }

  /** Any text that may quote this JVM's command line, or a part of it. */
  String within(String text) {
    String command = System.getProperty(COMMAND, "");
    String shown = command.contains(" ") ? text.replace(command, command(command)) : text;
    if (shown.contains("-D")) {
      shown =
          PROPERTY_IN_TEXT
              .matcher(shown)
              .replaceAll(found -> Matcher.quoteReplacement(jvmArgument(found.group())));
    }
    return Secrets.maskWithin(shown);
  }

  /** An entry of any map, which may be a copy of the properties or of the environment. */
  String entry(String key, String value) {
    if (!key.isEmpty() && value.equals(System.getProperty(key))) {
      return property(key, value);
    }
    return value.equals(System.getenv().get(key)) ? variable(key, value) : value;
  }

  private String jvmArgument(String argument) {
    if (PLAIN_OPTION.matcher(argument).matches()) {
      return argument;
    }
    Matcher setting = SETTING.matcher(argument);
    if (setting.matches()) {
      return named(setting);
    }
    Matcher option = JVM_OPTION.matcher(argument);
    return option.matches()
        ? "-" + option.group(1) + ":" + setting(option.group(1), option.group(2))
        : setting("", argument);
  }

  private String named(Matcher setting) {
    if (setting.group(3) == null) {
      return setting.group();
    }
    String name = setting.group(2);
    String value = setting.group(3).substring(1);
    String shown =
        switch (setting.group(1)) {
          case "-D" -> OF_THE_JDK.contains(name) ? value : setting(name, value);
          case "-XX:" -> vmOption(name, value);
          default -> setting(name, value);
        };
    return setting.group(1) + name + "=" + shown;
  }

  /** Who writes DB_* has not thought of DB_PASSWORD, so a wildcard skips names that look secret. */
  private String setting(String name, String value) {
    boolean shown =
        exact.contains(name)
            || (patterns.stream().anyMatch(each -> each.matches(name)) && !Secrets.isSecret(name));
    return shown ? Secrets.maskValue(value) : MASK;
  }
}
