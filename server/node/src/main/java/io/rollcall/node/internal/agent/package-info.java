/** The Java agent, which makes a node of a JVM with no change to its code. */
@NullMarked
package io.rollcall.node.internal.agent;

import org.jspecify.annotations.NullMarked;
