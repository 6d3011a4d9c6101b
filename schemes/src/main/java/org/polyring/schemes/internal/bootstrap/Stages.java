package org.polyring.schemes.internal.bootstrap;

import java.util.List;
import org.polyring.schemes.internal.algebra.Arithmetic;
import org.polyring.schemes.internal.algebra.Scope;
import org.polyring.schemes.internal.algebra.Value;
import org.polyring.schemes.internal.rules.CkksRules;
import org.polyring.schemes.internal.rules.Contents;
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
    return reduction.apply(on, on.readAt(coefficients, coefficientScale));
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

  /** X^(N/2) is i in every slot. */
  private static Value timesI(Arithmetic on, Value x) {
    return on.multiplyByMonomial(x, on.rules.chain.degree() / 2);
  }
}
