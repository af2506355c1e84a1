/** The calendar: zones, units, and times and intervals as PostgreSQL reads and computes them. */
@NullMarked
package io.rollcall.internal.executor.time;

import org.jspecify.annotations.NullMarked;
