/** What a browser sees of a server. */
@NullMarked
package io.rollcall.internal.gateway.status;

import org.jspecify.annotations.NullMarked;
