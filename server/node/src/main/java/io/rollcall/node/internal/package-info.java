/** A running node and its settings. Nothing here or below is public API. */
@NullMarked
package io.rollcall.node.internal;

import org.jspecify.annotations.NullMarked;
