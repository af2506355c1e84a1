/**
 * The watching functions, on Flight Recorder. Begin at {@link WatchFunctions}. Nothing of Flight
 * Recorder is loaded before a statement watches.
 */
@NullMarked
package io.rollcall.node.internal.watch;

import org.jspecify.annotations.NullMarked;
