/**
 * Other databases as catalogs. Begin at {@link io.rollcall.internal.engines.jdbc.JdbcEngine}. Each
 * source has its own threads and connections, so that one that hangs holds up no other.
 */
@NullMarked
package io.rollcall.internal.engines.jdbc;

import org.jspecify.annotations.NullMarked;
