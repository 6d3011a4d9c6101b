package org.polyring;

import java.math.BigInteger;
import java.util.Arrays;

/**
 * Polynomial arithmetic by the definitions, sharing no code with the engine.
 *
 * @param q the modulus, or zero for exact integers
 * @param f all coefficients of the polynomial modulus, or none
 */
@SuppressWarnings("ArrayRecordComponent")
record Schoolbook(BigInteger q, BigInteger[] f) {
  static BigInteger[] zeros(int n) {
    BigInteger[] a = new BigInteger[n];
    Arrays.fill(a, BigInteger.ZERO);
    return a;
  }

  private BigInteger mod(BigInteger x) {
    return q.signum() == 0 ? x : x.mod(q);
  }

  BigInteger[] reduce(BigInteger... a) {
    int n = f.length - 1;
    BigInteger[] r = zeros(Math.max(a.length, n));
    Arrays.setAll(r, i -> i < a.length ? mod(a[i]) : BigInteger.ZERO);
    if (n < 0) {
      int length = r.length;
      while (length > 0 && r[length - 1].signum() == 0) {
        length--;
      }
      return Arrays.copyOf(r, length);
    }
    BigInteger inverse = q.signum() == 0 ? f[n] : f[n].modInverse(q);
    for (int top = r.length - 1; top >= n; top--) {
      BigInteger factor = mod(r[top].multiply(inverse));
      for (int i = 0; i <= n; i++) {
        if (f[i].signum() != 0) {
          r[top - n + i] = mod(r[top - n + i].subtract(factor.multiply(f[i])));
        }
      }
    }
    return Arrays.copyOf(r, n);
  }

  BigInteger[] multiply(BigInteger[] a, BigInteger... b) {
    BigInteger[] c = zeros(a.length + b.length);
    for (int i = 0; i < a.length; i++) {
      for (int j = 0; j < b.length; j++) {
        c[i + j] = c[i + j].add(a[i].multiply(b[j]));
      }
    }
    return reduce(c);
  }

  /** a + sign·b. */
  BigInteger[] add(BigInteger[] a, int sign, BigInteger... b) {
    BigInteger[] c = zeros(Math.max(a.length, b.length));
    System.arraycopy(a, 0, c, 0, a.length);
    for (int i = 0; i < b.length; i++) {
      c[i] = c[i].add(b[i].multiply(BigInteger.valueOf(sign)));
    }
    return reduce(c);
  }

  /** x^k·a(x^g). */
  BigInteger[] spread(BigInteger[] a, int g, int k) {
    BigInteger[] c = zeros(a.length * g + k);
    for (int i = 0; i < a.length; i++) {
      c[i * g + k] = a[i];
    }
    return reduce(c);
  }

  BigInteger evaluate(BigInteger[] a, BigInteger x) {
    BigInteger sum = BigInteger.ZERO;
    for (int i = 0; i < a.length; i++) {
      sum = sum.add(a[i].multiply(x.pow(i)));
    }
    return mod(sum);
  }
}
