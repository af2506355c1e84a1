package io.rollcall.node;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Gives the column of a {@code BigDecimal} record component or getter another type than {@code
 * DECIMAL(38, 9)}.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.RECORD_COMPONENT, ElementType.METHOD})
public @interface Decimal {
  /** The number of digits in all, from 1 to 38. */
  int precision();

  /** The number of digits after the point, from 0 to the precision. */
  int scale();
}
