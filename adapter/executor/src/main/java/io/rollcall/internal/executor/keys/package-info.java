/** Numbers the distinct keys of groups, joins and sets. */
@NullMarked
package io.rollcall.internal.executor.keys;

import org.jspecify.annotations.NullMarked;
