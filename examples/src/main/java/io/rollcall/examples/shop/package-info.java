/** The small service that {@code rollcall demo} runs three copies of. Begin with {@code Shop}. */
@NullMarked
package io.rollcall.examples.shop;

import org.jspecify.annotations.NullMarked;
