/** The server's one clock and one scheduler. Whoever needs either is given a {@link Scheduler}. */
@NullMarked
package io.rollcall.internal.catalog.time;

import org.jspecify.annotations.NullMarked;
