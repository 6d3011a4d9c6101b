package org.polyring.internal.modular;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import org.polyring.ntt.internal.Scratch;

/**
 * One limb of a matrix of polynomials, transformed in advance: modulo q itself where q has the
 * roots, and otherwise modulo enough auxiliary primes for any vector. A vector with a smaller bound
 * uses only the first of those. Thread-safe until it is wiped.
 */
final class TransformedMatrix implements PreparedLimb<long[]> {
  private final WordDomain domain;

  /** Entry k has k + 1 primes, and serves vectors whose coefficients are at most bounds[k] in size. */
  private final AuxiliaryProduct[] products;

  private final double[] bounds;

  /** By prime, column and row. */
  private final long[][][][] evaluations;

  TransformedMatrix(WordDomain domain, Divisor f, List<List<long[]>> entries) {
    this.domain = domain;
    int n = f.degree(), rows = entries.size(), columns = entries.get(0).size();
    boolean cyclic = f.kind() == Divisor.Kind.CYCLIC;
    BigInteger half = domain.modulus().shiftRight(1);
    int count = domain.missingRoots(n, cyclic) == 1
        ? 1
        : AuxiliaryProduct.primesFor(domain, (long) n * rows, half);
    products = new AuxiliaryProduct[count];
    Arrays.setAll(products, k -> domain.auxiliaryProduct(n, cyclic, k + 1));
    evaluations = new long[count][columns][rows][n];
    // A bound on the sum of all sizes in a column. Uniform entries reach half the worst case, and
    // that one bit halves the cost of a TFHE bootstrap. The bound never falls below 5/8 of the
    // worst case, so the number of primes says nothing about uniform or small entries.
    double norm = (rows == 1 ? 1 : 0.625) * n * rows * half.doubleValue();
    for (int column = 0; column < columns; column++) {
      double sum = 0;
      for (int row = 0; row < rows; row++) {
        sum += transform(entries.get(row).get(column), row, column);
      }
      norm = Math.max(norm, sum);
    }
    bounds = new double[count];
    double room = 0.499 / norm; // Just under 1/2, against rounding.
    for (int k = 0; k < count; k++) {
      room *= (double) products[k].primes[k];
      bounds[k] = room;
    }
  }

  /** Stores an entry, and returns the sum of the sizes of its coefficients. */
  private double transform(long[] entry, int row, int column) {
    long[] centered = evaluations[0][column][row];
    domain.center(entry, centered);
    double sum = 0;
    for (long x : centered) {
      sum += Math.abs((double) x);
    }
    for (int k = products.length - 1; k >= 0; k--) {
      products[k].transforms[k].forward(
          centered, domain.centeredBound(), evaluations[k][column][row]);
    }
    return sum;
  }

  /** The primes suffice for sizes up to q/2, so larger values are reduced first. */
  private long[] center(long[] signed, long[] out) {
    domain.load(signed, out);
    domain.center(out, out);
    return out;
  }

  @Override
  public void multiplyEntry(long[] a, long[] out) {
    if (products[0].direct) {
      products[0].transforms[0].forward(a, out);
      products[0].moduli[0].multiply(out, evaluations[0][0][0], out, out.length);
      products[0].transforms[0].inverse(out, out);
      return;
    }
    try (Scratch scratch = Scratch.open()) {
      long[][] vector = scratch.rows(1, a.length), outs = scratch.table(1);
      domain.center(a, vector[0]);
      outs[0] = out;
      multiply(vector, domain.centeredBound(), outs);
    }
  }

  @Override
  public void multiply(long[][] vector, long bound, long[][] out) {
    long half = domain.centeredBound();
    int count = 1, n = out[0].length;
    while (count < products.length && (double) bound > bounds[count - 1]) {
      count++;
    }
    AuxiliaryProduct product = products[count - 1];
    try (Scratch scratch = Scratch.open()) {
      long[][] transformed = scratch.rows(vector.length, n),
          sums = scratch.rows(count * out.length, n);
      for (int k = 0; k < count; k++) {
        for (int row = 0; row < vector.length; row++) {
          long[] signed = bound <= half ? vector[row] : center(vector[row], transformed[row]);
          product.transforms[k].forward(signed, Math.min(bound, half), transformed[row]);
        }
        for (int column = 0; column < out.length; column++) {
          long[] sum = sums[column * count + k];
          product.moduli[k].innerProduct(
              transformed, evaluations[k][column], vector.length, sum, n);
        }
      }
      long[][] residues = scratch.table(count);
      for (int column = 0; column < out.length; column++) {
        System.arraycopy(sums, column * count, residues, 0, count);
        product.interpolate(residues, residues, out[column]);
      }
    }
  }

  @Override
  public void entry(int row, int column, long[] out) {
    try (Scratch scratch = Scratch.open()) {
      long[][] stored = scratch.table(products.length);
      Arrays.setAll(stored, k -> evaluations[k][column][row]);
      products[products.length - 1].interpolate(
          stored, scratch.rows(stored.length, out.length), out);
    }
  }

  @Override
  public void wipe() {
    Arrays.stream(evaluations)
        .flatMap(Arrays::stream)
        .flatMap(Arrays::stream)
        .forEach(row -> Arrays.fill(row, 0));
  }
}
