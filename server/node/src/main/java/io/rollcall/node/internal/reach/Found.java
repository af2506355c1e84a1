package io.rollcall.node.internal.reach;

import org.jspecify.annotations.Nullable;

/** An object, and the way by which a walk came to it. */
public final class Found {
  /** How surely the holder of a field is the application. */
  enum Claim {
    NONE,
    /** A path of the application's leads here, but through a library's object. */
    THROUGH_LIBRARY,
    OWN
  }

  final Object object;

  /** The object whose field this is; null for a root, and for an element of a container. */
  final @Nullable Found holder;

  /** The class at which the path begins; null if it continues the holder's, or there is none. */
  final @Nullable Class<?> start;

  final @Nullable String field;
  final Claim claim;

  /** The fields in the path. */
  final byte length;

  /** The objects of libraries and of the JDK at the path's end. */
  final byte foreignSteps;

  @Nullable String beanName;
  boolean visited;

  Found(
      Object object,
      @Nullable Found holder,
      @Nullable Class<?> start,
      @Nullable String field,
      Claim claim,
      int foreignSteps) {
    this.object = object;
    this.holder = holder;
    this.start = start;
    this.field = field;
    this.claim = claim;
    this.foreignSteps = (byte) foreignSteps;
    length = (byte) (field == null ? 0 : start != null || holder == null ? 1 : holder.length + 1);
  }

  static Found withoutPath(Object object) {
    return new Found(object, null, null, null, Claim.NONE, 0);
  }

  public Object object() {
    return object;
  }

  /** {@code CLASS.field.field}, or {@code beans.NAME} for a bean in no field; else null. */
  public @Nullable String path() {
    if (field == null) {
      return beanName == null ? null : Reach.BEANS + beanName;
    }
    if (start != null || holder == null) {
      return (start == null ? "" : sourceName(start)) + "." + field;
    }
    return holder.path() + "." + field;
  }

  /** Whether the application's own objects hold it, and not a library's. */
  public boolean isOwn() {
    return claim == Claim.OWN;
  }

  /** The name of the Spring bean that it is, or that wraps it. */
  public @Nullable String beanName() {
    if (beanName != null || holder == null) {
      return beanName;
    }
    return claim == Claim.OWN && foreignSteps == 0 ? null : holder.beanName;
  }

  /** Without the suffix of a subclass that Spring has made, or the address of a lambda's class. */
  static String sourceName(Class<?> type) {
    String name = type.getName();
    int generated = name.indexOf("$$");
    if (generated <= 0) {
      return name;
    }
    return name.substring(0, generated) + (type.isHidden() ? "$$Lambda" : "");
  }
}
