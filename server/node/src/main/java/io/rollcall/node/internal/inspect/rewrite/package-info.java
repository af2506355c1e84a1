/** Puts probes into the host's methods, and takes them out again. */
@NullMarked
package io.rollcall.node.internal.inspect.rewrite;

import org.jspecify.annotations.NullMarked;
