/** What we add to Calcite's relational algebra. */
@NullMarked
package io.rollcall.internal.sql.algebra;

import org.jspecify.annotations.NullMarked;
