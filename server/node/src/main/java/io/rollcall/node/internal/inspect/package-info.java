/** The tables that the option {@code inspect} turns on. Begin at {@code Inspection}. */
@NullMarked
package io.rollcall.node.internal.inspect;

import org.jspecify.annotations.NullMarked;
