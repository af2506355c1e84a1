/** The result sets of DatabaseMetaData. */
@NullMarked
package io.rollcall.internal.gateway.listings;

import org.jspecify.annotations.NullMarked;
