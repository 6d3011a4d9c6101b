package org.polyring.bench.probe;

import org.polyring.Poly;
import org.polyring.Ring;
import org.polyring.bench.Inputs;

/** A product modulo one prime, ready to be timed. */
record Product(Poly a, Poly b, Poly out) {
  static Product of(int degree, int bits) {
    long q = Inputs.prime(degree, bits);
    Ring ring = Ring.negacyclic(degree, q);
    return new Product(
        ring.fromLongs(Inputs.residues(degree, q, 1)),
        ring.fromLongs(Inputs.residues(degree, q, 2)),
        ring.zero());
  }

  /** The nanoseconds that so many products take. */
  long time(int calls) {
    long start = System.nanoTime();
    for (int i = 0; i < calls; i++) {
      a.multiply(b, out);
    }
    return System.nanoTime() - start;
  }
}
