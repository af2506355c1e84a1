/** Stock Avatica, as a peer. */
@NullMarked
package io.rollcall.tck.avatica;

import org.jspecify.annotations.NullMarked;
