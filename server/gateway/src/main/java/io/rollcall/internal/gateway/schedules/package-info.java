/**
 * Work that repeats. {@code JobRunner} claims each job through the store, so that it runs on one
 * server at a time, and hands it to the {@code Duty} of its kind.
 */
@NullMarked
package io.rollcall.internal.gateway.schedules;

import org.jspecify.annotations.NullMarked;
