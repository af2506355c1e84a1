/** What {@code rollcall demo} starts and shows. */
@NullMarked
package io.rollcall.internal.gateway.demo;

import org.jspecify.annotations.NullMarked;
