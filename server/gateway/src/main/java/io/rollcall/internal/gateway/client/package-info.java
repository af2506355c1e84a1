/** The protocol of Rollcall's own driver. */
@NullMarked
package io.rollcall.internal.gateway.client;

import org.jspecify.annotations.NullMarked;
