package org.polyring.ntt;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.Random;

/** Schoolbook answers in BigInteger, and inputs that favour the extremes. */
public final class Oracle {
  private Oracle() {}

  public static BigInteger big(long x) {
    return BigInteger.valueOf(x);
  }

  /** Random, all q - 1, or a mix of the values at which ranges end. */
  public static long[] residues(Random random, int n, long q) {
    long[] edges = {0, 1 % q, q - 1, q / 2, (q / 2 + 1) % q};
    int kind = random.nextInt(4);
    long[] a = new long[n];
    Arrays.setAll(a, i -> switch (kind) {
      case 0 -> q - 1;
      case 1 -> edges[random.nextInt(edges.length)];
      default -> random.nextLong(q);
    });
    return a;
  }

  /** Coefficient k of a·b modulo x^n ± 1 and q. */
  public static long coefficient(long[] a, long[] b, int k, boolean cyclic, long q) {
    BigInteger sum = BigInteger.ZERO;
    for (int i = 0; i < a.length; i++) {
      BigInteger term = big(a[i]).multiply(big(b[Math.floorMod(k - i, a.length)]));
      sum = i <= k || cyclic ? sum.add(term) : sum.subtract(term);
    }
    return sum.mod(big(q)).longValue();
  }

  /** a(root^exponent) modulo q. */
  public static long evaluate(long[] a, long root, long exponent, long q) {
    BigInteger x = big(root).modPow(big(exponent), big(q)), sum = BigInteger.ZERO;
    for (int i = a.length - 1; i >= 0; i--) {
      sum = sum.multiply(x).add(big(a[i])).mod(big(q));
    }
    return sum.longValue();
  }
}
