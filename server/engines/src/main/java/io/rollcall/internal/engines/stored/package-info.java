/** What the engines that keep rows share: buckets, partition values and pruning. */
@NullMarked
package io.rollcall.internal.engines.stored;

import org.jspecify.annotations.NullMarked;
