package io.rollcall.internal.engines.stored;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.HashFunction;
import com.google.common.hash.Hashing;
import io.rollcall.internal.catalog.Storage;
import io.rollcall.internal.catalog.TableDescriptor;
import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.BinaryVector;
import io.rollcall.internal.protocol.DecimalVector;
import io.rollcall.internal.protocol.DoubleVector;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.Kind;
import io.rollcall.internal.protocol.LongVector;
import io.rollcall.internal.protocol.TextVector;
import io.rollcall.internal.protocol.Vector;

/**
 * Iceberg's bucket transform, which stored tables rely on for good. Iceberg buckets one column and
 * no NULL: here NULL hashes to 0, and each further column is added to 31 times the hash so far.
 */
public final class BucketFunction {
  private static final HashFunction MURMUR3 = Hashing.murmur3_32_fixed();
  private static final long MICROS_PER_MILLI = 1000;

  private final int[] columns;
  private final int count;

  private BucketFunction(int[] columns, int count) {
    this.columns = columns;
    this.count = count;
  }

  /** For rows with all the table's columns. Without buckets, every row is in bucket 0. */
  public static BucketFunction of(TableDescriptor table) {
    Storage.Buckets buckets = table.storage().buckets();
    if (buckets == null) {
      return new BucketFunction(new int[0], 1);
    }
    if (!buckets.function().equals(Storage.Buckets.MURMUR3)) {
      throw ErrorCode.UNSUPPORTED.error(
          "Table %s is bucketed by '%s', which this server lacks.",
          table.name(), buckets.function());
    }
    return new BucketFunction(
        buckets.columns().stream().mapToInt(table::indexOf).toArray(), buckets.count());
  }

  /** The bucket of the row at that index of the batch's vectors. */
  public int bucketOf(Batch batch, int row) {
    int hash = 0;
    for (int column : columns) {
      hash = combine(hash, hash(batch.column(column), row));
    }
    return bucketOf(hash);
  }

  int bucketOf(int hash) {
    return (hash & Integer.MAX_VALUE) % count;
  }

  static int combine(int hash, int next) {
    return 31 * hash + next;
  }

  static int hash(Vector values, int row) {
    if (values.isNull(row)) {
      return 0;
    }
    if (values instanceof LongVector longs) {
      Kind kind = values.type().kind();
      long unit = kind == Kind.TIME || kind == Kind.TIMESTAMP ? MICROS_PER_MILLI : 1;
      return MURMUR3.hashLong(longs.values()[row] * unit).asInt();
    }
    if (values instanceof DoubleVector doubles) {
      // Adding zero turns -0.0 into 0.0, which it equals.
      return MURMUR3.hashLong(Double.doubleToLongBits(doubles.values()[row] + 0.0)).asInt();
    }
    if (values instanceof DecimalVector decimals) {
      return MURMUR3.hashBytes(decimals.unscaled(row).toByteArray()).asInt();
    }
    if (values instanceof TextVector text) {
      return MURMUR3.hashString(text.text(row), UTF_8).asInt();
    }
    return MURMUR3.hashBytes(((BinaryVector) values).binary(row)).asInt();
  }
}
