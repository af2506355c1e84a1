/** A statement's way from text to batches. Begin at {@link SqlService}. */
@NullMarked
package io.rollcall.internal.sql.service;

import org.jspecify.annotations.NullMarked;
