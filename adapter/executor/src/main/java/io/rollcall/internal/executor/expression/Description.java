package io.rollcall.internal.executor.expression;

/** What the driver's list of functions says of one. The example is a call that runs. */
public record Description(String name, String text, String example) {}
