/**
 * Mounts a schema of a Rollcall server in an application's own Calcite. Begin at {@link
 * io.rollcall.adapter.RollcallSchemaFactory}.
 */
@NullMarked
package io.rollcall.adapter;

import org.jspecify.annotations.NullMarked;
