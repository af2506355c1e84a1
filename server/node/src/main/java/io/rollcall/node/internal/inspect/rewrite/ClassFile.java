package io.rollcall.node.internal.inspect.rewrite;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import org.jspecify.annotations.Nullable;

/** A class as it is being loaded, for tests that are cheap enough to make on every one. */
public final class ClassFile {
  private final String name;
  private final byte[] code;
  private @Nullable String text;

  ClassFile(String name, byte[] code) {
    this.name = name;
    this.code = code;
  }

  /** With dots. */
  public String name() {
    return name;
  }

  /** Whether those characters occur in it, as the names of the types that it uses do. */
  public boolean mentions(String part) {
    if (text == null) {
      text = new String(code, ISO_8859_1);
    }
    return text.contains(part);
  }
}
