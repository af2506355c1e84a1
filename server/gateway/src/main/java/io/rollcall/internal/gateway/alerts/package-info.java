/**
 * Alerts. {@code Alerts} evaluates one, {@code AlertState} says what follows from the answer, and
 * {@code Captures} and {@code Notices} carry that out.
 */
@NullMarked
package io.rollcall.internal.gateway.alerts;

import org.jspecify.annotations.NullMarked;
