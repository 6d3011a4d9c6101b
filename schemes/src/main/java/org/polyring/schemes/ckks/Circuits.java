package org.polyring.schemes.ckks;

import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.polyring.NttPoly;
import org.polyring.rns.SwitchingKey;
import org.polyring.schemes.EvaluationKeys;
import org.polyring.schemes.NoiseEstimate;
import org.polyring.schemes.NoiseException;
import org.polyring.schemes.internal.Bits;
import org.polyring.schemes.internal.Fingerprints;
import org.polyring.schemes.internal.circuit.ChebyshevCircuit;
import org.polyring.schemes.internal.circuit.ChebyshevCircuit.Level;
import org.polyring.schemes.internal.circuit.PowerTree;
import org.polyring.schemes.internal.circuit.ProductSum;
import org.polyring.schemes.internal.circuit.Scaled;
import org.polyring.schemes.internal.circuit.Workspace;
import org.polyring.schemes.internal.circuit.Workspace.Lease;

/** Runs matrices and polynomials on the parts of ciphertexts, and accounts for levels and noise. */
final class Circuits {
  private final CkksSteps steps;
  private final CkksParameters parameters;
  final EvaluationKeys keys;
  private final Workspace workspace = new Workspace();

  Circuits(CkksSteps steps, CkksParameters parameters, EvaluationKeys keys) {
    this.steps = steps;
    this.parameters = parameters;
    this.keys = keys;
  }

  CkksCiphertext multiply(CkksMatrix matrix, CkksCiphertext x, double scale, CkksCiphertext out) {
    requireOwn("the matrix", matrix.parameters);
    parameters.requireScale(scale);
    int level = x.level();
    List<NttPoly> parts = parts(x);
    requireLevels(x, 1, 0, "a product with a matrix");
    NoiseEstimate rotated = x.noise().plusIndependent(parameters.keySwitchNoise(level));
    double rounding = CkksPlaintext.ROUNDING_BITS + Bits.of(matrix.diagonalCount) / 2;
    NoiseEstimate noise = new NoiseEstimate(
            Bits.hypot(
                rotated.deviationBits() + Bits.of(matrix.noiseGain * scale),
                rounding + rotated.peakBits()),
            rotated.peakBits() + Bits.of(matrix.gain * scale))
        .shift(-Bits.of((double) parameters.prime(level)))
        .plusIndependent(parameters.noiseModel().rounding(2));
    try (Lease lease = open(level)) {
      List<NttPoly> product = matrix
          .encoded(lease.chain().keySwitch(level + 1).extendedRing(), scale)
          .apply(parts, step -> keys.rotationKey(step, level), lease);
      double result = steps.dividedScale(x.scale() * scale, level);
      return write(x, lease.divide(product, level), result, noise, out);
    }
  }

  /** The levels that p takes on x: one more than its depth if the scale of x is far too large. */
  int depth(Chebyshev p, CkksCiphertext x) {
    double excess = p.radius() * x.scale() / (double) parameters.prime(x.level());
    return x.level() > 0 && outgrows(p, excess) ? PowerTree.depth(p.degree()) + 1 : p.depth();
  }

  /** Whether the powers of an argument whose scale is so many times too large would spoil p. */
  private static boolean outgrows(Chebyshev p, double excess) {
    return p.growthBits(excess) > Chebyshev.MAX_GROWTH_BITS + 2;
  }

  CkksCiphertext evaluate(Chebyshev p, CkksCiphertext x, double scale, CkksCiphertext out) {
    parameters.requireScale(scale);
    Scaled argument = new Scaled(parts(x), x.scale());
    int depth = depth(p, x);
    int last = requireLevels(x, depth, 0, p.toString());
    Supplier<SwitchingKey> key = () -> keys.relinearizationKey(x.level());
    List<Level> levels = IntStream.iterate(
            x.level() - 1, level -> level >= last, level -> level - 1)
        .mapToObj(level -> new Level(level + 1, level == last ? scale : parameters.scale(level)))
        .toList();
    try (Lease lease = open(x.level())) {
      Scaled u;
      if (depth > PowerTree.depth(p.degree())) {
        double product = levels.get(0).scale() * (double) parameters.prime(x.level());
        if (outgrows(p, p.radius() * x.scale() / product)) {
          throw new IllegalArgumentException(
              "the scale times the interval is too large for the %s; rescale or shrink the argument first"
                  .formatted(p));
        }
        u = toUnitInterval(p, argument, product, lease).rescale(x.level(), key);
        levels = levels.subList(1, depth);
      } else {
        u = toUnitInterval(p, argument, x.scale(), lease).linear();
      }
      NoiseEstimate noise = noise(p, x, u.scale()).shift(Bits.of(scale));
      return write(
          x, ChebyshevCircuit.evaluate(p.tree, u, levels, key, lease).parts(), scale, noise, out);
    }
  }

  /** Dividing by the radius only changes the scale. An integer then takes that near the one wanted. */
  private static ProductSum toUnitInterval(Chebyshev p, Scaled x, double wanted, Lease lease) {
    double scale = x.scale() * p.radius();
    return new ProductSum(lease, x.limbs(), scale * Math.max(1, Math.floor(wanted / scale)))
        .add(1 / p.radius(), x)
        .add(-p.centre() / p.radius());
  }

  /** The noise of p(x) at scale 1. */
  private NoiseEstimate noise(Chebyshev p, CkksCiphertext x, double unitScale) {
    double levelScale = parameters.scale(x.level());
    double carried = x.noise().deviationBits() + Bits.of(p.slope / p.radius() / x.scale());
    double added = parameters.noiseModel().rounding(2).deviationBits()
        + Bits.of(p.roundingGain / levelScale)
        + p.growthBits(unitScale / levelScale);
    return new NoiseEstimate(Bits.hypot(carried, added), Bits.of(p.magnitude));
  }

  /** The level that x comes to, which must not be below the lowest. */
  static int requireLevels(CkksCiphertext x, int depth, int lowest, String what) {
    if (x.level() - depth < lowest) {
      throw new NoiseException("%s takes %d levels, but %d are left; raise the depth"
          .formatted(what, depth, Math.max(0, x.level() - lowest)));
    }
    return x.level() - depth;
  }

  Lease open(int level) {
    return workspace.open(parameters.chain(), level + 1);
  }

  /** The two parts of a ciphertext that these keys serve. */
  List<NttPoly> parts(CkksCiphertext x) {
    requireOwn("the ciphertext", x.parameters());
    Fingerprints.common(x.fingerprint(), keys.fingerprint());
    if (x.size() != 2) {
      throw new IllegalArgumentException(
          "the ciphertext has %d polynomials; relinearize it first".formatted(x.size()));
    }
    return x.polynomials();
  }

  /** Copies a result out of its lease. */
  CkksCiphertext write(
      CkksCiphertext like,
      List<NttPoly> parts,
      double scale,
      NoiseEstimate noise,
      CkksCiphertext out) {
    steps.reshape(like, 2, parts.get(0).ring().limbCount() - 1, scale, noise, out);
    for (int i = 0; i < parts.size(); i++) {
      parts.get(i).copyTo(out.polynomials().get(i));
    }
    return out;
  }

  private void requireOwn(String what, CkksParameters actual) {
    Fingerprints.require(
        what + " belongs to parameters", actual.fingerprint(), parameters.fingerprint());
  }
}
