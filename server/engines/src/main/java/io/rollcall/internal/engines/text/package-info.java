/** Text on its way from users' files, and into their spreadsheets. */
@NullMarked
package io.rollcall.internal.engines.text;

import org.jspecify.annotations.NullMarked;
