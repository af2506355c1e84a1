/** Matches PostgreSQL's regular expressions with RE2, within a budget. */
@NullMarked
package io.rollcall.internal.executor.regex;

import org.jspecify.annotations.NullMarked;
