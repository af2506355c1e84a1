package io.rollcall.internal.sql.parse;

import io.rollcall.internal.sql.grammar.ParseException;
import org.jspecify.annotations.Nullable;

/** Reads some kinds of statement. */
@FunctionalInterface
public interface Syntax<T> {
  /** Null, with no token passed, if the statement is of another kind. */
  @Nullable T parse(Tokens tokens) throws ParseException;
}
