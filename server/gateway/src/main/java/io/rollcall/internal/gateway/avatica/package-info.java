/** The protocol of stock Avatica clients, in protobuf and JSON. */
@NullMarked
package io.rollcall.internal.gateway.avatica;

import org.jspecify.annotations.NullMarked;
