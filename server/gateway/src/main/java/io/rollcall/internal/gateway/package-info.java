/**
 * The server, put together from its parts. Begin at {@link io.rollcall.internal.gateway.Server}.
 */
@NullMarked
package io.rollcall.internal.gateway;

import org.jspecify.annotations.NullMarked;
