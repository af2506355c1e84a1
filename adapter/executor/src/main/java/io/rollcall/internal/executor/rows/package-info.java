/** Rows that an operator keeps: buffered, hashed or ordered. */
@NullMarked
package io.rollcall.internal.executor.rows;

import org.jspecify.annotations.NullMarked;
