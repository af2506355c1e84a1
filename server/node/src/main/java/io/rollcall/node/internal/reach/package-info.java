/**
 * Finds the host's objects by reading fields. Begin at {@link
 * io.rollcall.node.internal.reach.Reach}. Nothing here initialises or rewrites a class, takes a
 * lock of the host's, or runs a method of the application.
 */
@NullMarked
package io.rollcall.node.internal.reach;

import org.jspecify.annotations.NullMarked;
