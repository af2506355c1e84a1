package io.rollcall.internal.protocol;

import com.google.re2j.Pattern;

/** An unanchored regular expression in RE2's syntax, which is matched without backtracking. */
final class LinearRegex implements NamePattern {
  private final Pattern pattern;

  /** Throws {@link IllegalArgumentException} with the cause as its message. */
  LinearRegex(String source) {
    pattern = Re2.compile(source, Pattern.CASE_INSENSITIVE);
  }

  @Override
  public boolean matches(String name) {
    if (pattern.matcher(name).find()) {
      return true;
    }
    String folded = Names.fold(name);
    return !folded.equals(name) && pattern.matcher(folded).find();
  }
}
