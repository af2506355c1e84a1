/** {@code jvm.calls}. */
@NullMarked
package io.rollcall.node.internal.inspect.calls;

import org.jspecify.annotations.NullMarked;
