package org.polyring.internal.modular;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.polyring.ntt.Modulus;
import org.polyring.ntt.internal.Scratch;
import org.polyring.ntt.internal.elementwise.Combination;
import org.polyring.ntt.internal.transform.Transform;

/** The product modulo a wide q: residues over auxiliary primes, NTTs, and the CRT back. */
final class BigProduct implements Convolution<BigInteger[]> {
  /** Past this many coefficients over all primes, tables would take over 800 MB and are not kept. */
  private static final long MAX_KEPT = 1 << 24;

  /** The coefficients that are reduced at once, so that their digits stay in cache. */
  private static final int BLOCK = 1024;

  /** The left operand is also multiplied by the factor that {@link ExplicitCrt} expects. */
  private record Channel(Combination left, Combination right, Supplier<Transform> transform) {}

  private final List<Channel> channels = new ArrayList<>();
  private final int digitCount;
  private final ExplicitCrt crt;

  BigProduct(BigInteger q, int size, boolean cyclic) {
    long[] primes = AuxiliaryPrimes.first(primesFor(q, size));
    crt = new ExplicitCrt(primes, q);
    digitCount = WideDigits.count(q.bitLength());
    for (int i = 0; i < primes.length; i++) {
      long prime = primes[i];
      Supplier<Transform> transform = () -> WordDomain.transform(size, prime, cyclic, 1);
      if ((long) size * primes.length <= MAX_KEPT) {
        Transform kept = transform.get();
        transform = () -> kept;
      }
      Modulus p = Modulus.of(prime);
      channels.add(new Channel(fromDigits(p, crt.factor(i)), fromDigits(p, 1), transform));
    }
  }

  /** With the factor of 2 to spare that {@link ExplicitCrt} needs. */
  static int primesFor(BigInteger q, int size) {
    return AuxiliaryPrimes.countFor(q.multiply(q).multiply(BigInteger.valueOf(2L * size)));
  }

  private Combination fromDigits(Modulus p, long factor) {
    long[] weights = new long[digitCount];
    weights[0] = factor;
    for (int d = 1; d < digitCount; d++) {
      weights[d] = p.multiply(weights[d - 1], WideDigits.BASE);
    }
    return Combination.of(p.value(), weights, 0, WideDigits.BASE);
  }

  @Override
  public void multiply(BigInteger[] a, BigInteger[] b, BigInteger[] out) {
    int n = out.length;
    try (Scratch scratch = Scratch.open()) {
      long[][] left = scratch.rows(channels.size(), n), right = scratch.rows(channels.size(), n);
      long[][] digits = scratch.rows(digitCount, Math.min(BLOCK, n));
      long[] block = scratch.row(digits[0].length);
      reduce(a, Channel::left, digits, block, left);
      reduce(b, Channel::right, digits, block, right);
      for (int i = 0; i < left.length; i++) {
        channels.get(i).transform.get().multiply(left[i], right[i], left[i]);
      }
      crt.compose(left, out);
    }
  }

  private void reduce(
      BigInteger[] values,
      Function<Channel, Combination> side,
      long[][] digits,
      long[] block,
      long[][] residues) {
    for (int from = 0; from < values.length; from += block.length) {
      WideDigits.split(values, from, digits);
      for (int i = 0; i < residues.length; i++) {
        side.apply(channels.get(i)).apply(digits, block, block.length);
        System.arraycopy(block, 0, residues[i], from, block.length);
      }
    }
  }
}
