/** All-or-nothing writes to stored tables, and the removal of what they leave behind. */
@NullMarked
package io.rollcall.internal.catalog.write;

import org.jspecify.annotations.NullMarked;
