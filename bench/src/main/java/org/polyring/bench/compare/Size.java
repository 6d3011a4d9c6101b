package org.polyring.bench.compare;

import java.math.BigInteger;
import java.util.Collections;
import java.util.List;
import java.util.stream.LongStream;
import org.polyring.bench.Inputs;
import org.polyring.bench.worker.Problem;

/**
 * A problem without its operands, which are large and so are made late.
 *
 * @param tolerance by how much two results may differ in a value; 0 if they are integers
 */
record Size(String operation, int degree, List<BigInteger> moduli, int special, double tolerance) {
  /** Far above the noise of any CKKS row, and far below the values. */
  static final double CKKS_TOLERANCE = 0x1p-14;

  static Size of(String operation, int degree, BigInteger modulus) {
    return new Size(operation, degree, List.of(modulus), 0, 0);
  }

  static Size of(String operation, int degree, long... moduli) {
    return new Size(
        operation, degree, LongStream.of(moduli).mapToObj(BigInteger::valueOf).toList(), 0, 0);
  }

  /** The last {@code count} moduli are the special primes of key switching. */
  Size withSpecial(int count) {
    return new Size(operation, degree, moduli, count, tolerance);
  }

  /** The results are decrypted CKKS slots. */
  Size approximate() {
    return new Size(operation, degree, moduli, special, CKKS_TOLERANCE);
  }

  /** The operands are residues for every one of the moduli. */
  Problem problem() {
    BigInteger bound = Collections.min(moduli);
    return new Problem(
        operation,
        degree,
        moduli,
        List.of(Inputs.residues(degree, bound, 1)),
        List.of(Inputs.residues(degree, bound, 2)),
        special);
  }

  /** Throws unless the two results are the same. */
  void checkAgreement(List<String> ours, List<String> theirs) {
    for (int i = 0; i < Math.max(ours.size(), theirs.size()); i++) {
      if (i == Math.min(ours.size(), theirs.size()) || !agree(ours.get(i), theirs.get(i))) {
        throw new IllegalStateException(
            "the results of %s differ at index %d, for N = %d and moduli %s"
                .formatted(operation, i, degree, moduli));
      }
    }
  }

  private boolean agree(String ours, String theirs) {
    return tolerance == 0
        ? ours.equals(theirs)
        : Math.abs(Double.parseDouble(ours) - Double.parseDouble(theirs)) <= tolerance;
  }
}
