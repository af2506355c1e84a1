/** The schema {@code jvm}: what any JVM can tell about itself. */
@NullMarked
package io.rollcall.node.internal.jvm;

import org.jspecify.annotations.NullMarked;
