package io.rollcall.internal.sql.schema;

import io.rollcall.internal.protocol.Names;
import io.rollcall.internal.protocol.Wildcard;
import org.jspecify.annotations.Nullable;

/** A LIKE pattern over names, as JDBC's listings and SHOW take it. It matches in any case. */
public final class NameLike {
  private final Wildcard wildcard;

  /** Null matches every name. A backslash makes the next character stand for itself. */
  public NameLike(@Nullable String pattern) {
    wildcard = Wildcard.like(Names.fold(pattern == null ? "%" : pattern), "\\");
  }

  /** The one name that it matches, or null if it has a wildcard. */
  public @Nullable String onlyName() {
    return wildcard.onlyText();
  }

  public boolean matches(String name) {
    return wildcard.matches(Names.fold(name));
  }
}
