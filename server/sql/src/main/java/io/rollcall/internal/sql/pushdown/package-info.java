/** From relational algebra to a physical plan, with all that can be folded into fragments. */
@NullMarked
package io.rollcall.internal.sql.pushdown;

import org.jspecify.annotations.NullMarked;
