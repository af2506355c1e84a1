/** A statement's way from text to batches. Begin at {@link io.rollcall.internal.sql.SqlService}. */
@NullMarked
package io.rollcall.internal.sql;

import org.jspecify.annotations.NullMarked;
