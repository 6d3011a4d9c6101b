package org.polyring.schemes.internal.bootstrap;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.polyring.NttPoly;
import org.polyring.rns.ModulusChain;
import org.polyring.rns.SwitchingKey;
import org.polyring.schemes.EvaluationKeys;
import org.polyring.schemes.internal.circuit.ChebyshevCircuit;
import org.polyring.schemes.internal.circuit.ChebyshevCircuit.Level;
import org.polyring.schemes.internal.circuit.ProductSum;
import org.polyring.schemes.internal.circuit.Scaled;
import org.polyring.schemes.internal.circuit.Workspace.Lease;

/**
 * The four stages of CKKS bootstrapping (Cheon, Han, Kim, Kim and Song, "Bootstrapping for
 * approximate homomorphic encryption", 2018), with their matrices encoded.
 *
 * <p>Each stage takes the parts of a ciphertext at a fixed level and scale, writes none of them,
 * and releases them. Scales are such that slots read in the units of the message throughout.
 * Immutable and thread-safe.
 */
public final class Circuit {
  private final Layout layout;
  private final Budget budget;
  private final Encapsulation encapsulation;
  private final List<Level> levels = new ArrayList<>();
  private final double reducedScale;
  private final Transform toSlots;
  private final Transform toCoefficients;

  public Circuit(Layout layout, Encapsulation encapsulation, ModulusChain chain) {
    this.layout = layout;
    this.budget = layout.budget;
    this.encapsulation = encapsulation;
    int limbs = layout.coefficientLimbs();
    for (Step step : budget.reduction) {
      limbs -= step.primeBits().size();
      levels.add(new Level(limbs, step.scale()));
    }
    reducedScale = angleScale(chain) * 2 * Math.PI / budget.period;
    // The decoding is sqrt(n) times the unitary factors.
    double norm = Math.sqrt(budget.slots);
    toSlots = new Transform(layout.toSlots, raisedScale() * norm, chain, layout.rotations);
    toCoefficients =
        new Transform(layout.toCoefficients, reducedScale / norm, chain, layout.rotations);
  }

  /** The scale that the reduction reaches from the series on, where no constant can adjust it. */
  private double angleScale(ModulusChain chain) {
    int level = budget.cosine.depth();
    double sine = levels.get(level).scale();
    for (int i = 0; i < Cosine.DOUBLE_ANGLES; i++) {
      sine = sine * sine / 2 / divisor(chain, ++level);
    }
    return 6 * sine * (sine * sine / divisor(chain, level + 1)) / divisor(chain, level + 2);
  }

  private double divisor(ModulusChain chain, int level) {
    return ProductSum.divisor(
        chain, levels.get(level - 1).limbs(), levels.get(level).limbs());
  }

  /** The scale at which the message is raised. */
  public double messageScale() {
    return budget.inputScale * (double) budget.multiplier;
  }

  public double raisedScale() {
    return messageScale() * (double) budget.boost * budget.copies();
  }

  public double coefficientScale() {
    return 2 * layout.toSlots.get(layout.toSlots.size() - 1).scale();
  }

  public double reducedScale() {
    return reducedScale;
  }

  /** ModRaise, of a ciphertext whose scale times the multiplier is the message scale. */
  public List<NttPoly> raise(List<NttPoly> x, long multiplier, EvaluationKeys keys, Lease lease) {
    List<NttPoly> raised = encapsulation.raise(x, multiplier, budget.boost, keys, lease);
    layout.traceSteps().forEach(step -> addRotation(raised, step, keys, lease));
    return raised;
  }

  /** CoeffsToSlots: the lower and the upper half of the coefficients, or one with both. */
  public List<List<NttPoly>> toSlots(List<NttPoly> raised, EvaluationKeys keys, Lease lease) {
    List<NttPoly> w = toSlots.apply(raised, keys, lease);
    List<NttPoly> conjugate = automorphism(w, layout.rotations.conjugation(), keys, lease);
    if (layout.isSparse()) {
      return List.of(add(w, conjugate, lease));
    }
    List<NttPoly> imaginary = lease.take(w.get(0).ring(), 2);
    for (int i = 0; i < 2; i++) {
      NttPoly part = imaginary.get(i);
      timesI(conjugate.get(i).subtract(w.get(i), part), part);
    }
    return List.of(add(w, conjugate, lease), imaginary);
  }

  /**
   * EvalMod: each slot modulo the period. Two terms of the arcsine follow the sine, so that a large
   * coefficient, as of a constant vector, is as precise as a small one (Lee, Lee, Lee, Kim and No,
   * 2021).
   */
  public List<NttPoly> reduce(List<NttPoly> coefficients, EvaluationKeys keys, Lease lease) {
    Supplier<SwitchingKey> key = () -> keys.relinearizationKey(layout.coefficientLimbs() - 1);
    Cosine cosine = budget.cosine;
    Scaled x = new Scaled(coefficients, coefficientScale()).over(budget.period * cosine.reach());
    Scaled u = shift(x, -0.25 / cosine.reach(), lease);
    Scaled y = ChebyshevCircuit.doubleAngle(u, levels.get(0).limbs(), key, lease);
    int level = cosine.depth();
    Scaled sine =
        ChebyshevCircuit.evaluate(cosine.series(), y, levels.subList(1, level + 1), key, lease);
    lease.release(y.parts());
    for (int i = 0; i < Cosine.DOUBLE_ANGLES; i++) {
      sine = ChebyshevCircuit.doubleAngle(sine, levels.get(++level).limbs(), key, lease);
    }
    Scaled square = new ProductSum(lease, sine.limbs(), sine.scale() * sine.scale())
        .add(sine, sine)
        .add(6)
        .rescale(levels.get(level + 1).limbs(), key);
    Scaled sixAngles = new ProductSum(lease, square.limbs(), sine.scale() * square.scale())
        .add(sine, square)
        .rescale(levels.get(level + 2).limbs(), key);
    lease.release(sine.parts());
    lease.release(square.parts());
    return sixAngles.parts();
  }

  /** SlotsToCoeffs, of what {@link #toSlots} gave, reduced. */
  public List<NttPoly> toCoefficients(
      List<List<NttPoly>> reduced, EvaluationKeys keys, Lease lease) {
    if (layout.isSparse()) {
      List<NttPoly> halves = toCoefficients.apply(reduced.get(0), keys, lease);
      addRotation(halves, budget.slots, keys, lease);
      return halves;
    }
    List<NttPoly> w = reduced.get(1).stream()
        .map(part -> timesI(part, lease.take(part.ring())))
        .toList();
    lease.release(reduced.get(1));
    return toCoefficients.apply(add(w, reduced.get(0), lease), keys, lease);
  }

  private static Scaled shift(Scaled x, double constant, Lease lease) {
    Scaled sum =
        new ProductSum(lease, x.limbs(), x.scale()).add(1, x).add(constant).linear();
    lease.release(x.parts());
    return sum;
  }

  /** X^(N/2) is i in every slot. */
  private NttPoly timesI(NttPoly x, NttPoly out) {
    return x.multiplyByMonomial(budget.degree / 2, out);
  }

  private void addRotation(List<NttPoly> sum, int step, EvaluationKeys keys, Lease lease) {
    add(sum, automorphism(sum, layout.rotations.element(step), keys, lease), lease);
  }

  private static List<NttPoly> automorphism(
      List<NttPoly> x, int g, EvaluationKeys keys, Lease lease) {
    int limbs = x.get(0).ring().limbCount();
    List<NttPoly> image = lease.take(x.get(0).ring(), 2);
    return lease
        .chain()
        .keySwitch(limbs)
        .automorphism(x.get(0), x.get(1), keys.galoisKey(g, limbs - 1), image);
  }

  /** Adds a term into a sum, and releases the term. */
  private static List<NttPoly> add(List<NttPoly> sum, List<NttPoly> term, Lease lease) {
    for (int i = 0; i < sum.size(); i++) {
      sum.get(i).add(term.get(i), sum.get(i));
    }
    lease.release(term);
    return sum;
  }
}
