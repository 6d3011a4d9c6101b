package org.polyring.internal.modular;

import java.math.BigInteger;
import java.util.List;
import java.util.stream.IntStream;
import org.polyring.ntt.internal.Reducer;
import org.polyring.ntt.internal.Scratch;
import org.polyring.ntt.internal.elementwise.Elementwise;
import org.polyring.ntt.internal.transform.Transform;

/**
 * One limb of a matrix of polynomials, transformed in advance: modulo q itself where q has the
 * roots, and otherwise modulo enough auxiliary primes for any vector. A vector with a smaller bound
 * uses only the first of those. Thread-safe until it is wiped.
 */
final class TransformedMatrix implements PreparedLimb<long[]> {
  private final WordDomain domain;
  private final Elementwise[] moduli;
  private final Transform[] transforms;
  /** Entry k serves vectors whose coefficients are at most bounds[k] in size, with k + 1 primes. */
  private final AuxiliaryProduct[] products;

  private final double[] bounds;
  private final long half;
  /** By prime, column and row. */
  private final long[][][][] evaluations;

  TransformedMatrix(WordDomain domain, Divisor f, List<List<long[]>> entries) {
    this.domain = domain;
    int n = f.degree();
    boolean cyclic = f.kind() == Divisor.Kind.CYCLIC;
    long terms = (long) n * entries.size();
    BigInteger half = domain.modulus().shiftRight(1);
    int count =
        domain.missingRoots(n, cyclic) == 1 ? 0 : AuxiliaryProduct.primesFor(domain, terms, half);
    products = IntStream.rangeClosed(1, count)
        .mapToObj(k -> domain.auxiliaryProduct(n, cyclic, k))
        .toArray(AuxiliaryProduct[]::new);
    if (count == 0) {
      long q = domain.modulus().longValue();
      moduli = new Elementwise[] {new Elementwise(new Reducer(q))};
      transforms = new Transform[] {AuxiliaryPrimes.transform(n, q, cyclic)};
    } else {
      moduli = products[count - 1].moduli;
      transforms = products[count - 1].transforms;
    }
    this.half = domain.centeredBound();
    long[] primes = AuxiliaryPrimes.first(count);
    bounds = new double[count];
    double room =
        0.499 / norm(entries, terms * half.doubleValue()); // Just under 1/2, against rounding.
    for (int k = 0; k < count; k++) {
      room *= (double) primes[k];
      bounds[k] = room;
    }
    evaluations = new long[moduli.length][entries.get(0).size()][entries.size()][n];
    for (int k = 0; k < moduli.length; k++) {
      for (int column = 0; column < entries.get(0).size(); column++) {
        for (int row = 0; row < entries.size(); row++) {
          long[] entry = evaluations[k][column][row];
          domain.center(entries.get(row).get(column), entry);
          transforms[k].forward(entry, this.half, entry);
        }
      }
    }
  }

  /**
   * A bound on the sum of all sizes in a column. Uniform entries reach half the worst case, and that
   * one bit halves the cost of a TFHE bootstrap. The bound never falls below 5/8 of the worst case,
   * so the number of primes says nothing about uniform or small entries.
   */
  private double norm(List<List<long[]>> entries, double worst) {
    double norm = entries.size() == 1 ? worst : 0.625 * worst;
    for (int column = 0; column < entries.get(0).size(); column++) {
      double sum = 0;
      for (List<long[]> row : entries) {
        long[] entry = row.get(column);
        try (Scratch scratch = Scratch.open()) {
          long[] centered = scratch.row(entry.length);
          domain.center(entry, centered);
          for (long x : centered) {
            sum += Math.abs((double) x);
          }
        }
      }
      norm = Math.max(norm, sum);
    }
    return norm;
  }

  /** The primes suffice for sizes up to q/2, so larger values are reduced first. */
  private long[] center(long[] signed, long[] out) {
    domain.load(signed, out);
    domain.center(out, out);
    return out;
  }

  @Override
  public void multiplyEntry(long[] a, long[] out) {
    if (products.length == 0) {
      transforms[0].forward(a, out);
      moduli[0].multiply(out, evaluations[0][0][0], out, out.length);
      transforms[0].inverse(out, out);
      return;
    }
    try (Scratch scratch = Scratch.open()) {
      long[][] vector = scratch.rows(1, a.length), outs = scratch.table(1);
      domain.center(a, vector[0]);
      outs[0] = out;
      multiply(vector, half, outs);
    }
  }

  @Override
  public void multiply(long[][] vector, long bound, long[][] out) {
    boolean small = bound <= half;
    int count = 1, n = out[0].length;
    while (count < products.length && (double) bound > bounds[count - 1]) {
      count++;
    }
    try (Scratch scratch = Scratch.open()) {
      long[][] transformed = scratch.rows(vector.length, n);
      long[][] sums = products.length == 0 ? out : scratch.rows(count * out.length, n);
      for (int k = 0; k < count; k++) {
        for (int row = 0; row < vector.length; row++) {
          long[] signed = small ? vector[row] : center(vector[row], transformed[row]);
          transforms[k].forward(signed, Math.min(bound, half), transformed[row]);
        }
        for (int column = 0; column < out.length; column++) {
          long[] sum = sums[column * count + k];
          moduli[k].innerProduct(transformed, evaluations[k][column], vector.length, sum, n);
          transforms[k].inverse(sum, sum);
        }
      }
      long[][] residues = scratch.table(count);
      for (int column = 0; products.length > 0 && column < out.length; column++) {
        System.arraycopy(sums, column * count, residues, 0, count);
        products[count - 1].recombine(residues, out[column]);
      }
    }
  }

  @Override
  public void entry(int row, int column, long[] out) {
    try (Scratch scratch = Scratch.open()) {
      long[][] residues = scratch.rows(transforms.length, out.length);
      for (int k = 0; k < transforms.length; k++) {
        transforms[k].inverse(
            evaluations[k][column][row], products.length == 0 ? out : residues[k]);
      }
      if (products.length > 0) {
        products[products.length - 1].recombine(residues, out);
      }
    }
  }

  @Override
  public void wipe() {
    for (long[][][] columns : evaluations) {
      for (long[][] rows : columns) {
        for (long[] row : rows) {
          domain.clear(row, 0, row.length);
        }
      }
    }
  }
}
