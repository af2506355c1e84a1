/** Calcite, set up with our types and rules: from a syntax tree to relational algebra. */
@NullMarked
package io.rollcall.internal.sql.analyze;

import org.jspecify.annotations.NullMarked;
