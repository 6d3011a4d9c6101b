package org.polyring.internal.modular;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.polyring.ntt.Modulus;
import org.polyring.ntt.internal.Scratch;
import org.polyring.ntt.internal.elementwise.Combination;
import org.polyring.ntt.internal.transform.Transform;

/** The product modulo a wide q: residues over auxiliary primes, NTTs, and the CRT back. */
final class BigProduct implements Convolution<BigInteger[]> {
  /** Past this many coefficients over all primes, tables would take over 800 MB and are not kept. */
  private static final long MAX_KEPT = 1 << 24;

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
      Supplier<Transform> transform = () -> AuxiliaryPrimes.transform(size, prime, cyclic);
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
      long[][] left = scratch.rows(digitCount, n), right = scratch.rows(digitCount, n);
      long[][] residues = scratch.rows(channels.size(), n);
      long[] operand = scratch.row(n);
      WideDigits.split(a, left);
      WideDigits.split(b, right);
      for (int i = 0; i < residues.length; i++) {
        Channel channel = channels.get(i);
        channel.left.apply(left, residues[i], n);
        channel.right.apply(right, operand, n);
        channel.transform.get().multiply(residues[i], operand, residues[i]);
      }
      crt.compose(residues, out);
    }
  }
}
