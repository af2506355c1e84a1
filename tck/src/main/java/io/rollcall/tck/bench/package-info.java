/** The benchmarks: Rollcall beside a peer, on the same rows, in one run. */
@NullMarked
package io.rollcall.tck.bench;

import org.jspecify.annotations.NullMarked;
