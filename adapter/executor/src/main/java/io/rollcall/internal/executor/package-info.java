/** Runs a fragment over column batches. Begin at {@link io.rollcall.internal.executor.Pipeline}. */
@NullMarked
package io.rollcall.internal.executor;

import org.jspecify.annotations.NullMarked;
