/** The space that a node offers to {@code memory} tables. Application nodes never have any. */
@NullMarked
package io.rollcall.node.internal.store;

import org.jspecify.annotations.NullMarked;
