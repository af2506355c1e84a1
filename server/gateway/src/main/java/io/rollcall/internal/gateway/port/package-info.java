/** The one port, which serves HTTP and gRPC. */
@NullMarked
package io.rollcall.internal.gateway.port;

import org.jspecify.annotations.NullMarked;
