package org.polyring.schemes.internal.bootstrap;

import java.util.Arrays;
import java.util.List;
import org.polyring.internal.Lazy;
import org.polyring.schemes.internal.algebra.Arithmetic;
import org.polyring.schemes.internal.algebra.Scope;
import org.polyring.schemes.internal.algebra.Value;
import org.polyring.schemes.internal.plain.BabyGiantPlan;
import org.polyring.schemes.internal.plain.ComplexDiagonals;
import org.polyring.schemes.internal.plain.ComplexMatrix;
import org.polyring.schemes.internal.plain.Complexes;
import org.polyring.schemes.internal.plain.PlainMatrix;
import org.polyring.schemes.internal.rules.CkksRules;
import org.polyring.schemes.internal.rules.Contents;
import org.polyring.schemes.internal.rules.Gain;
import org.polyring.schemes.internal.rules.Shape;
import org.polyring.schemes.internal.rules.Slots;

/**
 * The four stages of CKKS bootstrapping (Cheon, Han, Kim, Kim and Song, "Bootstrapping for
 * approximate homomorphic encryption", 2018).
 *
 * <p>Each takes a ciphertext at a fixed level, and reads it at a fixed scale. Those scales are such
 * that slots are in the units of the message throughout. Immutable and thread-safe.
 */
final class Stages {
  /** The scale at which the message is raised, and those that the first three stages leave. */
  final double messageScale;

  final double raisedScale;
  final double coefficientScale;
  final double reducedScale;

  private final Layout layout;
  private final Transform toSlots;
  private final Reduction reduction;
  private final Transform toCoefficients;
  private final Lazy<PlainMatrix> realWeights;

  Stages(Layout layout, CkksRules rules) {
    this.layout = layout;
    Budget budget = layout.budget;
    reduction = new Reduction(layout, rules);
    messageScale = budget.goal.inputScale() * (double) budget.target.multiplier();
    raisedScale = messageScale * (double) budget.boost * budget.goal.copies();
    coefficientScale = 2 * layout.toSlots.get(layout.toSlots.size() - 1).scale();
    reducedScale = reduction.outputScale();
    // The decoding is sqrt(n) times the unitary factors.
    double norm = Math.sqrt(layout.slots());
    toSlots = new Transform(layout.toSlots, raisedScale * norm, rules);
    toCoefficients = new Transform(layout.toCoefficients, reducedScale / norm, rules);
    realWeights = new Lazy<>(this::newRealWeights);
  }

  /** Undoes the excess of real values. Coefficient 0 is its own conjugate, and would count twice. */
  private PlainMatrix newRealWeights() {
    int n = layout.slots();
    Complexes weights = Complexes.zero(n);
    Arrays.fill(weights.real(), 1 / layout.budget.target.realExcess());
    weights.real()[0] /= 2;
    return new ComplexMatrix(
        ComplexDiagonals.entrywise(n, weights),
        BabyGiantPlan.of(List.of(0), n),
        Gain.Extent.whole(n, false));
  }

  void prepare(Arithmetic on) {
    toSlots.prepare(on);
    toCoefficients.prepare(on);
  }

  /** ModRaise, of a ciphertext whose scale times the multiplier is the message scale. */
  Value modRaise(Arithmetic on, Value x, long multiplier) {
    Scope scope = on.scope();
    Shape top = x.shape()
        .withLevel(layout.raisedLevel)
        .withScale(raisedScale)
        .withContents(Contents.complex(Double.POSITIVE_INFINITY, Slots.all(layout.slots())));
    Value raised = on.modRaise(x, multiplier, layout.budget.boost, top);
    for (int step : layout.traceSteps()) {
      raised = scope.keep(on.add(raised, on.rotate(raised, step)));
    }
    return raised;
  }

  /** CoeffsToSlots: the lower and the upper half of the coefficients, or one value with both. */
  List<Value> coeffsToSlots(Arithmetic on, Value raised) {
    Scope scope = on.scope();
    Value w = toSlots.apply(on, raised);
    Value conjugate = on.conjugate(w);
    Value real = on.add(w, conjugate);
    return scope.keep(
        layout.isSparse() ? List.of(real) : List.of(real, timesI(on, on.subtract(conjugate, w))));
  }

  Value evalMod(Arithmetic on, Value coefficients) {
    return reduction.apply(on, on.readAt(coefficients, coefficientScale), null);
  }

  /** SlotsToCoeffs, of what {@link #coeffsToSlots} gave, reduced. */
  Value slotsToCoeffs(Arithmetic on, List<Value> reduced) {
    if (layout.isSparse()) {
      Value halves = toCoefficients.apply(on, reduced.get(0));
      return on.add(halves, on.rotate(halves, layout.slots()));
    }
    Scope scope = on.scope();
    Value w = scope.keep(on.add(reduced.get(0), timesI(on, reduced.get(1))));
    return toCoefficients.apply(on, w);
  }

  /**
   * All four stages for the real parts of x, which is at the lowest level and its scale. Real slots come from
   * a polynomial with m_(N-k) = -m_k. So only the lower half of its coefficients needs the reduction, and the
   * conjugate of that half is the upper one.
   */
  Value realParts(Arithmetic on, Value x) {
    Scope scope = on.scope();
    Value twice = on.add(x, on.conjugate(x));
    Value raised = scope.keep(modRaise(on, twice, layout.budget.target.realMultiplier()));
    Value w = toSlots.apply(on, raised);
    Value lower = scope.keep(on.add(w, on.conjugate(w)));
    Value reduced =
        scope.keep(reduction.apply(on, on.readAt(lower, coefficientScale), realWeights.get()));
    return scope.keep(toCoefficients.twiceRealPart(on, reduced));
  }

  /** X^(N/2) is i in every slot. */
  private static Value timesI(Arithmetic on, Value x) {
    return on.multiplyByMonomial(x, on.rules.chain.degree() / 2);
  }
}
