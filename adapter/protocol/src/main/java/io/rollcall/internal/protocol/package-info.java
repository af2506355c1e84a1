/**
 * What every module shares: {@link io.rollcall.internal.protocol.DataType types}, column {@link
 * io.rollcall.internal.protocol.Batch batches} and their {@link
 * io.rollcall.internal.protocol.BatchCodec encoding}, and {@link
 * io.rollcall.internal.protocol.ErrorCode error codes}. Vectors and batches are not thread-safe.
 */
@NullMarked
package io.rollcall.internal.protocol;

import org.jspecify.annotations.NullMarked;
