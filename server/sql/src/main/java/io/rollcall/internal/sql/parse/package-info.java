/** From text to a syntax tree, and the table names in it. */
@NullMarked
package io.rollcall.internal.sql.parse;

import org.jspecify.annotations.NullMarked;
