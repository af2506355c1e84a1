/** From Calcite's types and expressions to the executor's. */
@NullMarked
package io.rollcall.internal.sql.translate;

import org.jspecify.annotations.NullMarked;
