package org.polyring.internal.limb;

import java.util.Arrays;
import org.polyring.ntt.Modulus;
import org.polyring.ntt.internal.Scratch;

/**
 * The transforms of a basis that has an NTT, and the arithmetic that is particular to evaluations.
 * Out may be an operand. Immutable and thread-safe.
 *
 * <p>A row of N/k entries is <i>compact</i>: it holds a polynomial in x^k, whose N evaluations are
 * these, each k times in a run. The second operand of a product may be compact.
 */
public record NttOps(Basis basis, Workers workers) {
  /** Coefficients to evaluations, in rows that may be compact. */
  public void forward(long[][] a, long[][] out) {
    workers.forEach(
        basis.size(),
        (b, i, x, z) -> b.limb(i).transform(x[i].length).forward(x[i], z[i]),
        basis,
        a,
        out);
  }

  /** Evaluations to coefficients. */
  public void inverse(long[][] a, long[][] out) {
    workers.forEach(
        basis.size(), (b, i, x, z) -> b.limb(i).transform().inverse(x[i], z[i]), basis, a, out);
  }

  /** out = c + sign·a·b, for a sign of 1 or -1. A sign of 0 gives a·b alone. */
  public void multiplyAdd(long[][] a, long[][] b, int sign, long[][] c, long[][] out) {
    workers.forEach(basis.size(), NttOps::multiply, this, a, b, c, sign, out);
  }

  private void multiply(int i, long[][] a, long[][] b, long[][] c, long sign, long[][] out) {
    Modulus q = basis.limb(i).modulus();
    try (Scratch scratch = Scratch.open()) {
      long[] factor = expanded(b[i], scratch);
      if (sign == 0) {
        q.multiply(a[i], factor, out[i]);
      } else if (sign > 0) {
        q.multiplyAdd(a[i], factor, c[i], out[i]);
      } else {
        q.multiplySubtract(a[i], factor, c[i], out[i]);
      }
    }
  }

  private long[] expanded(long[] row, Scratch scratch) {
    return row.length == basis.degree() ? row : expand(row, scratch.row(basis.degree()));
  }

  /** Writes all the evaluations of a compact row. */
  public static long[] expand(long[] row, long[] out) {
    int stride = out.length / row.length;
    for (int j = 0; j < row.length; j++) {
      Arrays.fill(out, j * stride, (j + 1) * stride, row[j]);
    }
    return out;
  }

  /** out = the sum of the products of terms. Limb i of term t is row t·size + i of its table. */
  public void innerProduct(long[][] a, long[][] b, long[][] out) {
    workers.forEach(basis.size(), NttOps::innerProduct, this, a, b, out);
  }

  private void innerProduct(int i, long[][] a, long[][] b, long[][] out) {
    int size = basis.size(), count = a.length / size;
    try (Scratch scratch = Scratch.open()) {
      long[][] left = scratch.table(count), right = scratch.table(count);
      long[] sum = out[i];
      for (int t = 0; t < count; t++) {
        left[t] = a[t * size + i];
        right[t] = b[t * size + i];
        sum = left[t] == sum || right[t] == sum ? scratch.row(sum.length) : sum;
      }
      if (!basis.limb(i).arrays.get().tryCompactProduct(left, right, sum)) {
        for (int t = 0; t < count; t++) {
          right[t] = expanded(right[t], scratch);
        }
        basis.limb(i).modulus().innerProduct(left, right, count, sum);
      }
      if (sum != out[i]) {
        System.arraycopy(sum, 0, out[i], 0, sum.length);
      }
    }
  }

  /** out = a·x^k. */
  public void shift(long[][] a, long k, long[][] out) {
    long turn = Math.floorMod(k, basis.divisor().period());
    workers.forEach(
        basis.size(), (ops, i, x, y, w, t, z) -> ops.shift(i, x, t, z), this, a, a, a, turn, out);
  }

  /** Bit b of an index multiplies the evaluation of x^k by a power of the root, the same for all. */
  private void shift(int i, long[][] a, long k, long[][] out) {
    Modulus q = basis.limb(i).modulus();
    int n = basis.degree(), period = basis.divisor().period();
    long root = q.power(basis.limb(i).root(), k);
    try (Scratch scratch = Scratch.open()) {
      long[] monomial = scratch.row(n);
      monomial[0] = period == n ? 1 : root;
      for (int known = 1; known < n; known *= 2) {
        long[] half = scratch.row(known);
        System.arraycopy(monomial, 0, half, 0, known);
        q.multiply(half, q.power(root, period / 2 / known), half);
        System.arraycopy(half, 0, monomial, known, known);
      }
      q.multiply(a[i], monomial, out[i]);
    }
  }

  /** out = a(x^g), for an odd g. */
  public void automorphism(long[][] a, long g, long[][] out) {
    try (Scratch scratch = Scratch.open()) {
      long[] permutation = Galois.permutation(basis.degree(), !basis.isNegacyclic(), g, scratch);
      workers.forEach(basis.size(), NttOps::permute, this, a, permutation, out);
    }
  }

  private void permute(int i, long[][] a, long[] permutation, long[][] out) {
    try (Scratch scratch = Scratch.open()) {
      long[] source = a[i] == out[i] ? scratch.copyOf(a[i]) : a[i];
      Galois.permute(source, permutation, out[i]);
    }
  }
}
