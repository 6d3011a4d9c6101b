package org.polyring.schemes.integer;

import java.util.List;
import org.polyring.NttPoly;
import org.polyring.rns.KeySwitch;
import org.polyring.schemes.EvaluationKeys;
import org.polyring.schemes.NoiseEstimate;
import org.polyring.schemes.internal.Bits;
import org.polyring.schemes.internal.Checks;
import org.polyring.schemes.internal.Fingerprints;
import org.polyring.schemes.internal.circuit.Workspace;
import org.polyring.schemes.internal.circuit.Workspace.Lease;

/** Runs a matrix on the parts of a BGV or BFV ciphertext, and accounts for the noise. */
final class MatrixProduct {
  private final IntegerParameters parameters;
  private final EvaluationKeys keys;
  private final Workspace workspace = new Workspace();

  MatrixProduct(IntegerParameters parameters, EvaluationKeys keys) {
    this.parameters = parameters;
    this.keys = keys;
  }

  <C extends IntegerCiphertext> C apply(IntegerSteps<C> steps, IntegerMatrix matrix, C x, C out) {
    long own = parameters.fingerprint();
    Fingerprints.require("the matrix belongs to parameters", matrix.parameters.fingerprint(), own);
    Fingerprints.require("the ciphertext belongs to parameters", x.parameters().fingerprint(), own);
    Fingerprints.common(x.fingerprint(), keys.fingerprint());
    Checks.range("the size of a ciphertext that is rotated", x.size(), 2, 2);
    int level = x.level();
    KeySwitch plan = parameters.chain().keySwitch(level + 1);
    IntegerMatrix.Encoding encoding = matrix.encoded(plan.extendedRing());

    // Each baby step is a key switch before the diagonals, and each giant step one after.
    NoiseEstimate switched = parameters.keySwitchNoise(level);
    NoiseEstimate noise = x.noise()
        .plusIndependent(switched)
        .shift(encoding.gainBits())
        .plusIndependent(switched.shift(Bits.of(1.0 + matrix.plan.groups().count())));
    try (Lease lease = workspace.open(parameters.chain(), level + 1)) {
      List<NttPoly> product =
          encoding.product().apply(x.polynomials(), step -> keys.rotationKey(step, level), lease);
      steps.reshape(x, 2, level, x.scale(), noise, out);
      for (int i = 0; i < product.size(); i++) {
        plan.modDown().apply(product.get(i), out.polynomials().get(i));
      }
      return out;
    }
  }
}
