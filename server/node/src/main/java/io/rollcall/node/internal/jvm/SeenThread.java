package io.rollcall.node.internal.jvm;

import org.jspecify.annotations.Nullable;

/**
 * A thread at one moment. Null is for what it lacks, or what cannot be known of it.
 *
 * @param name with its secrets masked, as is the lock's owner
 * @param lockName a class, an {@code @} and an identity
 * @param stack the innermost frame first; shared, and never to be changed
 */
@SuppressWarnings("ArrayRecordComponent")
public record SeenThread(
    long id,
    String name,
    Thread.State state,
    boolean daemon,
    boolean virtual,
    @Nullable String lockName,
    @Nullable String lockOwner,
    @Nullable Long lockOwnerId,
    @Nullable Boolean deadlocked,
    @Nullable Long blockedCount,
    StackTraceElement[] stack) {}
