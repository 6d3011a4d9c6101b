package org.polyring.internal.limb;

import java.math.BigInteger;
import java.util.Arrays;
import org.polyring.internal.Workers;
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

  /** out = a + k. A constant has the value k at every point. */
  public void addConstant(Rows.Words a, long k, long[][] out) {
    try (Scratch scratch = Scratch.open()) {
      workers.forEach(basis.size(), NttOps::addToAll, a, a.scalar(k, scratch), out);
    }
  }

  /** The same for a constant of any size. */
  public void addConstant(Rows.Words a, BigInteger k, long[][] out) {
    try (Scratch scratch = Scratch.open()) {
      workers.forEach(basis.size(), NttOps::addToAll, a, a.scalar(k, scratch), out);
    }
  }

  private static void addToAll(Rows.Words a, int i, long[][] scalar, long[][] out) {
    try (Scratch scratch = Scratch.open()) {
      long[] evaluations = scratch.row(out[i].length);
      Arrays.fill(evaluations, scalar[i][0]);
      a.domain(i).add(a.rows[i], evaluations, out[i], evaluations.length);
    }
  }

  /** out = a·b. */
  public void multiply(long[][] a, long[][] b, long[][] out) {
    workers.forEach(basis.size(), NttOps::multiplyLimb, this, a, b, out);
  }

  private void multiplyLimb(int i, long[][] a, long[][] b, long[][] out) {
    try (Scratch scratch = Scratch.open()) {
      basis.limb(i).modulus().multiply(a[i], expanded(b[i], scratch), out[i]);
    }
  }

  /** out = c + a·b. */
  public void multiplyAdd(long[][] a, long[][] b, long[][] c, long[][] out) {
    workers.forEach(basis.size(), NttOps::multiplyAddLimb, this, a, b, c, out);
  }

  private void multiplyAddLimb(int i, long[][] a, long[][] b, long[][] c, long[][] out) {
    try (Scratch scratch = Scratch.open()) {
      basis.limb(i).modulus().multiplyAdd(a[i], expanded(b[i], scratch), c[i], out[i]);
    }
  }

  /** out = c - a·b. */
  public void multiplySubtract(long[][] a, long[][] b, long[][] c, long[][] out) {
    workers.forEach(basis.size(), NttOps::multiplySubtractLimb, this, a, b, c, out);
  }

  private void multiplySubtractLimb(int i, long[][] a, long[][] b, long[][] c, long[][] out) {
    try (Scratch scratch = Scratch.open()) {
      basis.limb(i).modulus().multiplySubtract(a[i], expanded(b[i], scratch), c[i], out[i]);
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
  public void shift(Rows.Words a, long k, long[][] out) {
    long turn = Math.floorMod(k, basis.divisor().period());
    workers.forEachWithNumber(basis.size(), NttOps::shiftLimb, a, out, turn);
  }

  /** Bit b of an index multiplies the evaluation of x^k by a power of the root, the same for all. */
  private static void shiftLimb(Rows.Words a, int i, long[][] out, long k) {
    Basis basis = a.basis;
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
      q.multiply(a.rows[i], monomial, out[i]);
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
