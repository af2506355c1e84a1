/**
 * Schemas, views and table descriptors that outlast the server. Begin at {@link
 * io.rollcall.internal.catalog.store.Store}, which whoever opens must close.
 */
@NullMarked
package io.rollcall.internal.catalog.store;

import org.jspecify.annotations.NullMarked;
