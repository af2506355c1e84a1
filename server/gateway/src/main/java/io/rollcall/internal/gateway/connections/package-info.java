/** Clients' connections and their open results, whichever protocol they speak. */
@NullMarked
package io.rollcall.internal.gateway.connections;

import org.jspecify.annotations.NullMarked;
