/** Window functions, which only a server runs. */
@NullMarked
package io.rollcall.internal.executor.window;

import org.jspecify.annotations.NullMarked;
