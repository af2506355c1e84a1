/** SQL as text: its tokens, and places in it. */
@NullMarked
package io.rollcall.internal.sql.text;

import org.jspecify.annotations.NullMarked;
