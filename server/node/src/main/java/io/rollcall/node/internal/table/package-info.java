/** The tables that a node offers, and how the host's objects become columns. */
@NullMarked
package io.rollcall.node.internal.table;

import org.jspecify.annotations.NullMarked;
