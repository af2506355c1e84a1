package io.rollcall.internal.executor.aggregate;

import com.datadoghq.sketch.ddsketch.DDSketch;
import com.datadoghq.sketch.ddsketch.mapping.IndexMapping;
import com.datadoghq.sketch.ddsketch.mapping.LogarithmicMapping;
import com.datadoghq.sketch.ddsketch.store.PaginatedStore;
import com.datadoghq.sketch.ddsketch.store.Store;
import java.nio.ByteBuffer;

/** A DDSketch with 1% relative error, and beside it the numbers that it cannot hold. */
final class ValueBins {
  private static final IndexMapping MAPPING = new LogarithmicMapping(0.01);
  private static final double TINY = MAPPING.minIndexableValue();
  private static final double HUGE = MAPPING.maxIndexableValue();
  private static final int FIXED_BYTES = 2 * Double.BYTES + 4 * Long.BYTES + 2 * Integer.BYTES;
  private static final int BIN_BYTES = Integer.BYTES + Long.BYTES;

  private final Side negative = new Side();
  private final Side positive = new Side();
  private double least = Double.POSITIVE_INFINITY;
  private double greatest = Double.NEGATIVE_INFINITY;
  private long zeros;
  private long minusInfinities;
  private long plusInfinities;
  private long nans;

  /** The bins of one sign. */
  private static final class Side {
    private static final int PAGE_BINS = 32;
    private static final int PAGE_BYTES = 280;
    private static final int OVERHEAD_BYTES = 160;

    final Store store = new PaginatedStore();
    long count;
    int lowest = Integer.MAX_VALUE;
    int highest = Integer.MIN_VALUE;

    void add(int bin, long values) {
      store.add(bin, (double) values);
      count += values;
      lowest = Math.min(lowest, bin);
      highest = Math.max(highest, bin);
    }

    int bytes() {
      return OVERHEAD_BYTES + (count == 0 ? 0 : ((highest - lowest) / PAGE_BINS + 2) * PAGE_BYTES);
    }

    int usedBins() {
      int[] used = {0};
      store.forEach((bin, values) -> used[0] += values > 0 ? 1 : 0);
      return used[0];
    }

    void encode(ByteBuffer state) {
      state.putInt(usedBins());
      store.forEach(
          (bin, values) -> {
            if (values > 0) {
              state.putInt(bin).putLong((long) values);
            }
          });
    }

    void merge(ByteBuffer state) {
      for (int left = state.getInt(); left > 0; left--) {
        int bin = state.getInt();
        if (bin < MAPPING.index(TINY) || bin > MAPPING.index(HUGE)) {
          throw new IllegalArgumentException("No number has that bin");
        }
        add(bin, readCount(state));
      }
    }
  }

  void add(double value) {
    if (Double.isNaN(value)) {
      nans++;
    } else if (value == Double.POSITIVE_INFINITY) {
      plusInfinities++;
    } else if (value == Double.NEGATIVE_INFINITY) {
      minusInfinities++;
    } else {
      least = Math.min(least, value);
      greatest = Math.max(greatest, value);
      double size = Math.abs(value);
      if (size < TINY) {
        zeros++;
      } else {
        (value < 0 ? negative : positive).add(MAPPING.index(Math.min(size, HUGE)), 1);
      }
    }
  }

  long count() {
    return minusInfinities + finiteCount() + plusInfinities + nans;
  }

  /** The value with that many before it. The least and the greatest are exact. */
  double valueAt(long rank) {
    long finiteRank = rank - minusInfinities;
    long finite = finiteCount();
    if (finiteRank < 0) {
      return Double.NEGATIVE_INFINITY;
    } else if (finiteRank >= finite) {
      return finiteRank - finite < plusInfinities ? Double.POSITIVE_INFINITY : Double.NaN;
    } else if (finiteRank == 0 || finiteRank == finite - 1) {
      return finiteRank == 0 ? least : greatest;
    }
    // The library rounds a rank down, so aim between this one and the next.
    double quantile = ((double) finiteRank + 0.5) / (double) (finite - 1);
    double estimate =
        DDSketch.of(MAPPING, negative.store, positive.store, (double) zeros)
            .getValueAtQuantile(quantile);
    return Math.max(least, Math.min(greatest, estimate));
  }

  int bytes() {
    return negative.bytes() + positive.bytes();
  }

  int encodedBytes() {
    return FIXED_BYTES + (negative.usedBins() + positive.usedBins()) * BIN_BYTES;
  }

  void encode(ByteBuffer state) {
    state.putDouble(least).putDouble(greatest);
    state.putLong(zeros).putLong(minusInfinities).putLong(plusInfinities).putLong(nans);
    negative.encode(state);
    positive.encode(state);
  }

  void merge(ByteBuffer state) {
    least = Math.min(least, state.getDouble());
    greatest = Math.max(greatest, state.getDouble());
    zeros += readCount(state);
    minusInfinities += readCount(state);
    plusInfinities += readCount(state);
    nans += readCount(state);
    negative.merge(state);
    positive.merge(state);
  }

  private long finiteCount() {
    return negative.count + zeros + positive.count;
  }

  private static long readCount(ByteBuffer state) {
    long count = state.getLong();
    if (count < 0) {
      throw new IllegalArgumentException("A count is negative");
    }
    return count;
  }
}
