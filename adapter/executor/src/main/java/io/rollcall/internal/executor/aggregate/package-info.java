/** Aggregate functions, each with its partial, merge and finish steps, over flat arrays. */
@NullMarked
package io.rollcall.internal.executor.aggregate;

import org.jspecify.annotations.NullMarked;
