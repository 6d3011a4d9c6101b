package org.polyring.schemes.tfhe;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import org.polyring.Poly;
import org.polyring.sampling.Sampler;
import org.polyring.torus.ApproximateMatrix;
import org.polyring.torus.Bootstrapping;
import org.polyring.torus.Gadget;

/** Programmable bootstrapping on plain words, with no checks. Immutable and thread-safe. */
final class Bootstrapper {
  private final TfheParameters parameters;
  private final ModulusSwitch modulusSwitch;

  /** A GGSW ciphertext of each bit of the LWE key. */
  private final List<ApproximateMatrix> rotationKey = new ArrayList<>();

  private final LweKeySwitch keySwitch;

  Bootstrapper(
      TfheParameters parameters, Sampler masks, List<Poly> rotationBodies, Poly switchBodies) {
    this.parameters = parameters;
    modulusSwitch = new ModulusSwitch(parameters);
    Gadget gadget = gadget(parameters);
    for (Iterator<Poly> bodies = rotationBodies.iterator(); bodies.hasNext(); ) {
      List<List<Poly>> rows = new ArrayList<>();
      while (rows.size() < (parameters.rank() + 1) * gadget.levels()) {
        List<Poly> row = new ArrayList<>();
        while (row.size() < parameters.rank()) {
          row.add(masks.uniform(parameters.ring));
        }
        row.add(bodies.next());
        rows.add(row);
      }
      rotationKey.add(ApproximateMatrix.of(gadget, rows));
    }
    keySwitch = new LweKeySwitch(parameters, masks, switchBodies.array(0));
  }

  static Gadget gadget(TfheParameters parameters) {
    ParameterSet.Glwe glwe = parameters.set.glwe;
    return Gadget.of(parameters.torus, glwe.baseBits(), glwe.levels(), Gadget.Ties.NEGATIVE);
  }

  /** A new encryption of the constant term of the test polynomial times x^(-2N phase / q). */
  long[] apply(long[] ciphertext, Poly testPolynomial) {
    long[] entry = lookUp(exponents(ciphertext), testPolynomial);
    return parameters.set.switchesFirst ? entry : keySwitch.apply(entry);
  }

  /** The ciphertext as the rotation sees it: under the short key, modulo 2N, and negated. */
  long[] exponents(long[] ciphertext) {
    long[] words = parameters.set.switchesFirst ? keySwitch.apply(ciphertext) : ciphertext;
    long[] exponents = modulusSwitch.apply(words);
    Arrays.setAll(exponents, i -> -exponents[i]);
    return exponents;
  }

  /** The result is under the long key. */
  private long[] lookUp(long[] exponents, Poly testPolynomial) {
    int n = parameters.lweDimension();
    List<Poly> accumulator = new ArrayList<>();
    while (accumulator.size() < parameters.rank()) {
      accumulator.add(parameters.ring.zero());
    }
    accumulator.add(testPolynomial.multiplyByMonomial(exponents[n]));
    ApproximateMatrix.blindRotate(
        rotationKey, parameters.set.lwe.blockSize(), Arrays.copyOf(exponents, n), accumulator);
    return Bootstrapping.extract(accumulator, 0);
  }
}
