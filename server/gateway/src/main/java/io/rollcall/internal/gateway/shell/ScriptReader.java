package io.rollcall.internal.gateway.shell;

import java.io.IOException;
import java.io.PushbackReader;
import java.io.Reader;
import org.jspecify.annotations.Nullable;

/**
 * Splits a script at the semicolons outside quotes and comments, as it arrives. A line that starts
 * with {@code !} where a statement could start is a command of sqlline's.
 */
final class ScriptReader {
  private static final char BYTE_ORDER_MARK = '\uFEFF';

  private final PushbackReader in;

  ScriptReader(Reader script) {
    in = new PushbackReader(script);
  }

  /** The next statement or command, or null at the end. Comments alone are no statement. */
  @Nullable String next() throws IOException {
    StringBuilder text = new StringBuilder();
    boolean begun = false;
    for (int next = in.read(); next >= 0; next = in.read()) {
      char letter = (char) next;
      if (letter == ';' && begun) {
        break;
      } else if (letter == ';' || (letter == BYTE_ORDER_MARK && !begun)) {
        text.setLength(0);
      } else if (letter == '!' && !begun) {
        StringBuilder command = new StringBuilder("!");
        copyThrough("\n", command);
        return command.toString().strip().replaceFirst(";$", "");
      } else {
        begun |= copyToken(letter, text);
      }
    }
    return begun ? text.toString().strip() : null;
  }

  /** Returns whether the token is more than a blank or a comment. */
  private boolean copyToken(char first, StringBuilder text) throws IOException {
    text.append(first);
    if (first == '-' && accept('-', text)) {
      copyThrough("\n", text);
      return false;
    } else if (first == '/' && accept('*', text)) {
      // The server explains a comment that never ends.
      return !copyThrough("*/", text);
    } else if (first == '\'' || first == '"' || first == '`') {
      copyThrough(String.valueOf(first), text);
    }
    return !Character.isWhitespace(first);
  }

  private boolean accept(char wanted, StringBuilder text) throws IOException {
    int next = in.read();
    if (next == wanted) {
      text.append(wanted);
    } else if (next >= 0) {
      in.unread(next);
    }
    return next == wanted;
  }

  private boolean copyThrough(String end, StringBuilder text) throws IOException {
    int start = text.length();
    for (int next = in.read(); next >= 0; next = in.read()) {
      text.append((char) next);
      if (text.indexOf(end, Math.max(start, text.length() - end.length())) >= 0) {
        return true;
      }
    }
    return false;
  }
}
