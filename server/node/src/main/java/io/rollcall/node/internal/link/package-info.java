/** The links to servers, and the workers that run their fragments. */
@NullMarked
package io.rollcall.node.internal.link;

import org.jspecify.annotations.NullMarked;
