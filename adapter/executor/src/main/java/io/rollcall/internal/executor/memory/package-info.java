/** Reserves what expressions and fragments allocate, before they do. */
@NullMarked
package io.rollcall.internal.executor.memory;

import org.jspecify.annotations.NullMarked;
