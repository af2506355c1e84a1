/** Who may come in: passwords, node tokens and TLS. */
@NullMarked
package io.rollcall.internal.gateway.security;

import org.jspecify.annotations.NullMarked;
