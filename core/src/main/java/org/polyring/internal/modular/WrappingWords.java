package org.polyring.internal.modular;

import java.math.BigInteger;

/** Words modulo a power of two up to 2^64, where a mask reduces. C2 vectorises these loops. */
final class WrappingWords extends WordDomain {
  private final long mask;

  WrappingWords(BigInteger q) {
    super(q);
    mask = q.longValue() - 1;
  }

  @Override
  long reduce(long signed) {
    return signed & mask;
  }

  @Override
  long narrow(BigInteger value) {
    return value.longValue();
  }

  @Override
  public void negate(long[] a, int from, int to) {
    for (int j = from; j < to; j++) {
      a[j] = -a[j] & mask;
    }
  }

  @Override
  void center(long[] a, long[] out) {
    long half = mask ^ (mask >>> 1);
    for (int j = 0; j < a.length; j++) {
      out[j] = (a[j] ^ half) - half;
    }
  }

  @Override
  Recombination recombination(MixedRadix radix) {
    long[] places = radix.places().stream().mapToLong(BigInteger::longValue).toArray();
    long offset = radix.offset().longValue();
    return (digits, out, length) -> {
      long[] first = digits[0];
      for (int j = 0; j < length; j++) {
        out[j] = (first[j] - offset) & mask;
      }
      for (int i = 1; i < places.length; i++) {
        long[] row = digits[i];
        long place = places[i];
        for (int j = 0; j < length; j++) {
          out[j] = (out[j] + row[j] * place) & mask;
        }
      }
    };
  }

  @Override
  public void load(long[] values, long[] out) {
    for (int j = 0; j < values.length; j++) {
      out[j] = values[j] & mask;
    }
  }

  @Override
  public void add(long[] a, long[] b, long[] out, int n) {
    for (int j = 0; j < n; j++) {
      out[j] = (a[j] + b[j]) & mask;
    }
  }

  @Override
  public void subtract(long[] a, long[] b, long[] out, int n) {
    for (int j = 0; j < n; j++) {
      out[j] = (a[j] - b[j]) & mask;
    }
  }

  @Override
  public void scale(long[] a, long[] factor, long[] out, int n) {
    long w = factor[0];
    for (int j = 0; j < n; j++) {
      out[j] = (a[j] * w) & mask;
    }
  }

  @Override
  public void addScaled(long[] a, int from, long[] factors, int i, long[] out, int to, int n) {
    long factor = factors[i];
    for (int j = 0; j < n; j++) {
      out[to + j] = (out[to + j] + a[from + j] * factor) & mask;
    }
  }
}
