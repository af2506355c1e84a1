/** What a node's owner has set and allowed. */
@NullMarked
package io.rollcall.node.internal.config;

import org.jspecify.annotations.NullMarked;
