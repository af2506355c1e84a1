/** Table engines: {@code live} reads the nodes, and {@code local} the server's own knowledge. */
@NullMarked
package io.rollcall.internal.engines;

import org.jspecify.annotations.NullMarked;
