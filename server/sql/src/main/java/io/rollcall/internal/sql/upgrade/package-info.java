/** Carries what an earlier release stored over to today's SQL. */
@NullMarked
package io.rollcall.internal.sql.upgrade;

import org.jspecify.annotations.NullMarked;
