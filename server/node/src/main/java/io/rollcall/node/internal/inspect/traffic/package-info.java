/** The host's statements, connections, requests and log events, as probes see them. */
@NullMarked
package io.rollcall.node.internal.inspect.traffic;

import org.jspecify.annotations.NullMarked;
