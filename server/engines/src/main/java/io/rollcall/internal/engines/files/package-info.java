/**
 * The {@code parquet} and {@code csv} engines. Begin at {@link
 * io.rollcall.internal.engines.files.FileEngine}. A table either has files that we wrote, which the
 * store lists, or is declared over existing ones, which every scan lists anew.
 */
@NullMarked
package io.rollcall.internal.engines.files;

import org.jspecify.annotations.NullMarked;
