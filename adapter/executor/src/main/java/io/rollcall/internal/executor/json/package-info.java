/** Writes and changes JSON as PostgreSQL does, within a budget. */
@NullMarked
package io.rollcall.internal.executor.json;

import org.jspecify.annotations.NullMarked;
