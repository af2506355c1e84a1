/** Keeps secrets from leaving the host. */
@NullMarked
package io.rollcall.node.internal.secret;

import org.jspecify.annotations.NullMarked;
