/** The physical plan: immutable nodes that can be run many times, and explained. */
@NullMarked
package io.rollcall.internal.sql.plan;

import org.jspecify.annotations.NullMarked;
