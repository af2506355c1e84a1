/** Scalar functions over batches. An evaluator owns its output vector, so it serves one thread. */
@NullMarked
package io.rollcall.internal.executor.expression;

import org.jspecify.annotations.NullMarked;
