package io.rollcall.internal.gateway.shell;

import java.io.IOException;
import java.io.Writer;
import java.util.regex.Pattern;

/** Writes to a terminal. Text from a node must not move its cursor, recolour it or reorder it. */
final class Screen extends Writer {
  private static final Pattern ACTS = Pattern.compile("[\\p{Cc}\\u202A-\\u202E\\u2066-\\u2069]");

  private final Writer terminal;

  Screen(Writer terminal) {
    this.terminal = terminal;
  }

  /** The text on one line, with an escape for each character that would act. */
  static String printable(String text) {
    return escaped(text.replace("\n", "\\n").replace("\r", "\\r").replace("\t", "\\t"));
  }

  private static String escaped(String text) {
    return ACTS.matcher(text)
        .replaceAll(
            found ->
                found.group().equals("\n") || found.group().equals("\t")
                    ? "$0"
                    : "\\\\u%04x".formatted((int) found.group().charAt(0)));
  }

  @Override
  public void write(char[] text, int offset, int length) throws IOException {
    terminal.write(escaped(new String(text, offset, length).replace("\r\n", "\n")));
  }

  @Override
  public void flush() throws IOException {
    terminal.flush();
  }

  @Override
  public void close() throws IOException {
    terminal.close();
  }
}
