package io.rollcall.internal.executor.memory;

/** Measures text without encoding it. */
public final class Utf8 {
  private Utf8() {}

  public static long length(String text) {
    long bytes = 0;
    for (int at = 0; at < text.length(); at++) {
      char letter = text.charAt(at);
      bytes += letter < 0x80 ? 1 : (letter < 0x800 || Character.isSurrogate(letter)) ? 2 : 3;
    }
    return bytes;
  }
}
