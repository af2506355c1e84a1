/**
 * Offers a JVM's in-memory state to Rollcall as tables.
 *
 * <p>Begin with {@link io.rollcall.node.Node#builder()}, and close the node that it starts. {@link
 * io.rollcall.node.Node} and {@link io.rollcall.node.EventLog} are thread-safe, and {@link
 * io.rollcall.node.Columns} is immutable.
 */
@NullMarked
package io.rollcall.node;

import org.jspecify.annotations.NullMarked;
