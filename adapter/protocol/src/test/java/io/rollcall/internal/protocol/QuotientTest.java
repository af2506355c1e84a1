package io.rollcall.internal.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Random;
import org.junit.jupiter.api.Test;

class QuotientTest {
  @Test
  void longDivisionAgreesWithBigDecimal() {
    Random random = new Random(1);
    for (int i = 0; i < 20_000; i++) {
      long dividend = random.nextLong() >> random.nextInt(64);
      long divisor = 1 + (random.nextLong((1L << 33) - 1) >> random.nextInt(34));
      int scale = random.nextInt(6);
      int resultScale = scale + random.nextInt(20);
      DecimalVector result = new DecimalVector(DataType.decimal(38, resultScale), 1);
      assertThat(result.trySetQuotient(0, dividend, scale, divisor)).isTrue();
      assertThat(result.decimal(0))
          .isEqualTo(
              BigDecimal.valueOf(dividend, scale)
                  .divide(BigDecimal.valueOf(divisor), resultScale, RoundingMode.HALF_UP));
    }
  }

  @Test
  void itDeclinesWhatMightNotFit() {
    DecimalVector result = new DecimalVector(DataType.decimal(38, 20), 1);
    assertThat(result.trySetQuotient(0, 1, 0, 3)).isFalse();
    assertThat(result.trySetQuotient(0, 1, 1, 0)).isFalse();
    assertThat(result.trySetQuotient(0, 1, 1, 1L << 33)).isFalse();
  }
}
