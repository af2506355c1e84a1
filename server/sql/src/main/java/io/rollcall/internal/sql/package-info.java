/** What a caller gives a statement, and gets back. Statements start in {@code service}. */
@NullMarked
package io.rollcall.internal.sql;

import org.jspecify.annotations.NullMarked;
