/** From the names in a statement to their definitions, before any planning. */
@NullMarked
package io.rollcall.internal.sql.resolve;

import org.jspecify.annotations.NullMarked;
