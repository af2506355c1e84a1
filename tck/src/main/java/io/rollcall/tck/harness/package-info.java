/** Starts the packaged server and other JVMs, for the suites and the benchmark. */
@NullMarked
package io.rollcall.tck.harness;

import org.jspecify.annotations.NullMarked;
