/** The server's side of the cluster: who is there, and getting fragments to them and rows back. */
@NullMarked
package io.rollcall.internal.gateway.cluster;

import org.jspecify.annotations.NullMarked;
