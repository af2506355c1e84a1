/** The driver's workings, which may change in any release. */
@NullMarked
package io.rollcall.jdbc.internal;

import org.jspecify.annotations.NullMarked;
