package org.polyring.bench.compare;

import java.math.BigInteger;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.polyring.bench.Inputs;
import org.polyring.bench.worker.Problem;

/** One line of the comparison: the same work for two contestants, at one or more sizes. */
record Row(
    String id,
    String work,
    Contestant ours,
    Contestant peer,
    List<Size> sizes,
    @Nullable Target target) {

  /** Bounds on our time over the peer's. */
  record Target(double must, double aim) {
    String verdict(double ratio) {
      return ratio <= aim ? "aim met" : ratio <= must ? "met" : "missed";
    }
  }

  /** A problem without its operands, which are large and so are made late. */
  record Size(String operation, int degree, List<BigInteger> moduli) {
    /** The operands are residues for every one of the moduli. */
    Problem problem() {
      BigInteger bound = Collections.min(moduli);
      return new Problem(
          operation,
          degree,
          moduli,
          List.of(Inputs.residues(degree, bound, 1)),
          List.of(Inputs.residues(degree, bound, 2)));
    }
  }
}
