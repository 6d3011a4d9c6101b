package org.polyring.schemes.ckks;

import java.util.List;
import java.util.Locale;
import org.polyring.NttPoly;
import org.polyring.schemes.EvaluationKeys;
import org.polyring.schemes.KeyRequest;
import org.polyring.schemes.NoiseEstimate;
import org.polyring.schemes.internal.Bits;
import org.polyring.schemes.internal.Checks;
import org.polyring.schemes.internal.Fingerprints;
import org.polyring.schemes.internal.Heap;
import org.polyring.schemes.internal.bootstrap.Circuit;
import org.polyring.schemes.internal.bootstrap.Layout;
import org.polyring.schemes.internal.circuit.Workspace.Lease;

/**
 * CKKS bootstrapping, whole or in its four stages: {@link #modRaise}, {@link #coeffsToSlots},
 * {@link #evalMod} and {@link #slotsToCoeffs}.
 *
 * <p>What lies between the stages are ordinary ciphertexts above the fresh level. Each stage takes
 * them at the level and scale that the one before gives. None writes its input. Immutable and
 * thread-safe.
 */
public final class CkksBootstrapper {
  /** A ciphertext at the lowest level, and the integer that takes it to the scale of the raise. */
  private record Lowest(CkksCiphertext ciphertext, long multiplier) {
    double scale() {
      return ciphertext.scale() * (double) multiplier;
    }
  }

  private final CkksSteps steps;
  private final Circuits circuits;
  private final CkksParameters parameters;
  private final BootstrapParameters bootstrapping;
  private final Layout layout;
  private final EvaluationKeys keys;
  private final Circuit circuit;

  CkksBootstrapper(CkksSteps steps) {
    this.steps = steps;
    circuits = steps.circuits;
    keys = circuits.keys;
    parameters = steps.parameters();
    bootstrapping = parameters.bootstrapParameters();
    layout = bootstrapping.layout;
    if (!keys.covers(KeyRequest.bootstrapping())) {
      throw new IllegalArgumentException(
          "keys are missing: ask for KeyRequest.bootstrapping(). These are " + keys);
    }
    long bytes = keys.bytes() + bootstrapping.workingBytes();
    Heap.requireRoom("the keys and a bootstrap", bytes, "use fewer slots");
    circuit = bootstrapping.circuit.get();
  }

  /**
   * Writes the values of x, at the fresh level, into out, which may be x. They must be within the
   * {@link BootstrapParameters#range range}. The error that x had stays, and the bootstrap adds its
   * own.
   */
  public CkksCiphertext bootstrap(CkksCiphertext x, CkksCiphertext out) {
    Fingerprints.require(
        "out belongs to parameters", out.parameters().fingerprint(), parameters.fingerprint());
    Lowest lowest = lowest(x);
    try (Lease lease = circuits.open(parameters.topLevel())) {
      List<List<NttPoly>> reduced = circuit.toSlots(raise(lowest, lease), keys, lease).stream()
          .map(half -> circuit.reduce(half, keys, lease))
          .toList();
      double scale = outputScale(lowest.scale() / circuit.messageScale());
      NoiseEstimate noise =
          at(scale, lowest.ciphertext).plusIndependent(bootstrapping.noise(scale));
      return finish(x, circuit.toCoefficients(reduced, keys, lease), scale, noise, out);
    }
  }

  /**
   * Takes x to the top level. Each of the 2n coefficients of its message gains a small multiple of
   * the {@link BootstrapParameters#period period}.
   */
  public CkksCiphertext modRaise(CkksCiphertext x) {
    Lowest lowest = lowest(x);
    double scale = circuit.raisedScale() * (lowest.scale() / circuit.messageScale());
    try (Lease lease = circuits.open(parameters.topLevel())) {
      return write(x, raise(lowest, lease), scale, at(scale, lowest.ciphertext));
    }
  }

  /**
   * Moves the coefficients into the slots, as real numbers. With all N/2 slots there are two
   * results: the lower half of the coefficients and the upper, each in bit-reversed order. With
   * fewer, one ciphertext holds both halves in turn, with twice the period; decryption reads that
   * as their mean.
   */
  public List<CkksCiphertext> coeffsToSlots(CkksCiphertext raised) {
    double scale = circuit.coefficientScale()
        * drift(raised, layout.raisedLimbs(), circuit.raisedScale(), "modRaise");
    NoiseEstimate noise = at(scale, raised).shift(-sumBits());
    try (Lease lease = circuits.open(parameters.topLevel())) {
      return circuit.toSlots(raised.polynomials(), keys, lease).stream()
          .map(half -> write(raised, half, scale, noise))
          .toList();
    }
  }

  /** Removes the multiples of the period from the slots of one result of {@link #coeffsToSlots}. */
  public CkksCiphertext evalMod(CkksCiphertext coefficients) {
    double scale = circuit.reducedScale()
        * drift(
            coefficients, layout.coefficientLimbs(), circuit.coefficientScale(), "coeffsToSlots");
    NoiseEstimate noise =
        at(scale, coefficients).plusIndependent(bootstrapping.noise(scale).shift(-sumBits()));
    try (Lease lease = circuits.open(parameters.topLevel())) {
      return write(
          coefficients, circuit.reduce(coefficients.polynomials(), keys, lease), scale, noise);
    }
  }

  /** Undoes {@link #coeffsToSlots}, given what {@link #evalMod} made of each of its results. */
  public CkksCiphertext slotsToCoeffs(List<CkksCiphertext> reduced) {
    int count = layout.isSparse() ? 1 : 2;
    Checks.range("the number of ciphertexts", reduced.size(), count, count);
    CkksCiphertext first = reduced.get(0);
    CkksCiphertext last = reduced.get(count - 1);
    double drift = drift(first, layout.reducedLimbs(), circuit.reducedScale(), "evalMod");
    drift(last, layout.reducedLimbs(), circuit.reducedScale(), "evalMod");
    if (!steps.isSameScale(first.scale(), last.scale())) {
      throw new IllegalArgumentException(
          "the two halves differ in scale; take both from one raise");
    }
    double scale = outputScale(drift);
    try (Lease lease = circuits.open(parameters.topLevel())) {
      List<NttPoly> result = circuit.toCoefficients(
          reduced.stream().map(CkksCiphertext::polynomials).toList(), keys, lease);
      return finish(first, result, scale, at(scale, first).shift(sumBits()), steps.newCiphertext());
    }
  }

  private Lowest lowest(CkksCiphertext x) {
    circuits.parts(x);
    int level = parameters.lowestLevel();
    Checks.range("the level", x.level(), level, parameters.topLevel());
    if (steps.awaitsRescale(x)) {
      return lowest(steps.settle(x));
    }
    double ratio = circuit.messageScale() / x.scale();
    long multiplier = Math.round(ratio);
    if (x.level() > level && !steps.isSameScale(ratio, (double) multiplier)) {
      return lowest(steps.adjust(x, level, parameters.scale(level), steps.newCiphertext()));
    }
    // With no prime to spare, the nearest integer must do, and the result's scale takes the rest.
    if (ratio < 0.75) {
      throw new IllegalArgumentException(String.format(
          Locale.ROOT,
          "a scale of %.1f bits is too large to bootstrap at level %d, which takes %.1f; bootstrap a level sooner",
          Bits.of(x.scale()),
          level,
          Bits.of(circuit.messageScale())));
    }
    return new Lowest(x, multiplier);
  }

  private List<NttPoly> raise(Lowest x, Lease lease) {
    List<NttPoly> parts = x.ciphertext.polynomials().stream()
        .map(part -> part.limbs(0, parameters.lowestLevel() + 1))
        .toList();
    return circuit.raise(parts, x.multiplier, keys, lease);
  }

  /** How far the scale of a stage's input is from the usual one, as the raise has left it. */
  private double drift(CkksCiphertext x, int limbs, double scale, String stage) {
    circuits.parts(x);
    double drift = x.scale() / scale;
    if (x.level() != limbs - 1 || drift < 0.5 || drift > 2) {
      throw new IllegalArgumentException(String.format(
          Locale.ROOT,
          "this stage takes what %s gives, at level %d and scale 2^%.1f, but this is at level %d and scale 2^%.1f",
          stage,
          limbs - 1,
          Bits.of(scale),
          x.level(),
          Bits.of(x.scale())));
    }
    return drift;
  }

  private double outputScale(double drift) {
    return parameters.scale(parameters.freshLevel()) * (steps.isSameScale(1, drift) ? 1 : drift);
  }

  /** A slot has sqrt(2n) times the error of a coefficient. */
  private double sumBits() {
    return Bits.of(2.0 * parameters.slotCount()) / 2;
  }

  private static NoiseEstimate at(double scale, CkksCiphertext x) {
    return x.noise().shift(Bits.of(scale / x.scale()));
  }

  private CkksCiphertext write(
      CkksCiphertext like, List<NttPoly> parts, double scale, NoiseEstimate noise) {
    return circuits.write(like, parts, scale, noise, steps.newCiphertext());
  }

  /** The caller has promised that the values are in range, whatever their estimate had grown to. */
  private CkksCiphertext finish(
      CkksCiphertext like,
      List<NttPoly> parts,
      double scale,
      NoiseEstimate noise,
      CkksCiphertext out) {
    double peak = Math.min(noise.peakBits(), Bits.of(Math.sqrt(2) * bootstrapping.range() * scale));
    NoiseEstimate bounded = new NoiseEstimate(noise.deviationBits(), peak);
    return circuits.write(
        like, parts, scale, bounded.plusIndependent(bootstrapping.rounding()), out);
  }
}
