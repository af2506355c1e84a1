package io.rollcall.internal.executor.expression;

import static io.rollcall.internal.executor.expression.Declaration.function;
import static io.rollcall.internal.protocol.DataType.INTEGER;
import static io.rollcall.internal.protocol.DataType.VARCHAR;

import io.rollcall.internal.protocol.ErrorCode;
import java.util.List;
import javax.management.MalformedObjectNameException;
import javax.management.ObjectName;
import org.apache.maven.artifact.versioning.ComparableVersion;
import org.jspecify.annotations.Nullable;

/** The functions on what the jvm tables show. */
final class JvmFunctions {
  /** Maven nests a list for each hyphen, and compares them by recursion. */
  private static final int LONGEST_VERSION = 256;

  static final List<Declaration> DECLARED =
      List.of(
          function("version_compare")
              .takes(VARCHAR, VARCHAR)
              .gives(INTEGER)
              .described(
                  "-1, 0 or 1 as the first version is before, at or after the second, in Maven's order",
                  "version_compare('2.9.1', '2.17.0')")
              .by(in -> Integer.signum(version(in.text(0)).compareTo(version(in.text(1))))),
          function("mbean_key")
              .takes(VARCHAR, VARCHAR)
              .described(
                  "One key of an MBean's name, or NULL",
                  "mbean_key('java.lang:type=Memory', 'type')")
              .by(in -> MBeanNames.key(in.text(0), in.text(1))));

  private JvmFunctions() {}

  private static ComparableVersion version(String text) {
    if (text.length() > LONGEST_VERSION) {
      throw ErrorCode.INVALID_ARGUMENT.error(
          "A version has at most %d characters, and '%.30s...' has more.", LONGEST_VERSION, text);
    }
    return new ComparableVersion(text.strip());
  }

  /** A class of its own, so that a Java without java.management loads the others. */
  private static final class MBeanNames {
    private static final int LONGEST_NAME = 1 << 15;

    static @Nullable String key(String name, String key) {
      if (name.length() > LONGEST_NAME) {
        throw ErrorCode.INVALID_ARGUMENT.error(
            "An MBean's name has at most %,d characters.", LONGEST_NAME);
      }
      try {
        String value = new ObjectName(name).getKeyProperty(key);
        return value != null && value.startsWith("\"") ? ObjectName.unquote(value) : value;
      } catch (MalformedObjectNameException | IllegalArgumentException noName) {
        return null;
      }
    }
  }
}
