/** What statements may see of the host's objects, read without running any of its code. */
@NullMarked
package io.rollcall.node.internal.inspect.values;

import org.jspecify.annotations.NullMarked;
