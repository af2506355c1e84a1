/** The server's configuration file. No message from here shows a value that might be secret. */
@NullMarked
package io.rollcall.internal.gateway.config;

import org.jspecify.annotations.NullMarked;
