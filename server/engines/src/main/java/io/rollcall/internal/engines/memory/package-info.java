/** The {@code memory} engine: column chunks on the nodes that offer space. */
@NullMarked
package io.rollcall.internal.engines.memory;

import org.jspecify.annotations.NullMarked;
