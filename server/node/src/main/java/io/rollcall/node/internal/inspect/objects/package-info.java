/** {@code jvm.objects}. */
@NullMarked
package io.rollcall.node.internal.inspect.objects;

import org.jspecify.annotations.NullMarked;
