package io.rollcall.internal.executor.operator;

/** Which rows a join gives. SEMI and ANTI give the left columns alone. */
public enum JoinType {
  INNER,
  LEFT,
  RIGHT,
  FULL,
  SEMI,
  ANTI;

  public boolean givesPairs() {
    return this != SEMI && this != ANTI;
  }

  public boolean keepsUnmatchedLeft() {
    return this == LEFT || this == FULL || this == ANTI;
  }

  public boolean keepsUnmatchedRight() {
    return this == RIGHT || this == FULL;
  }

  /** The type that gives the same pairs when the inputs change places. */
  public JoinType mirrored() {
    return this == LEFT ? RIGHT : this == RIGHT ? LEFT : this;
  }
}
