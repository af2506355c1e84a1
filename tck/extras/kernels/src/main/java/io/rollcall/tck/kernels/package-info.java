/** Benchmarks for JMH, each on one thread in one process. */
@NullMarked
package io.rollcall.tck.kernels;

import org.jspecify.annotations.NullMarked;
