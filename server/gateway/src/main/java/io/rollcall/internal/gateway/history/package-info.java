/**
 * What a server remembers by default, and {@code Upkeep}, which starts all the work that it does
 * unasked: history, schedules, alerts and compaction.
 */
@NullMarked
package io.rollcall.internal.gateway.history;

import org.jspecify.annotations.NullMarked;
