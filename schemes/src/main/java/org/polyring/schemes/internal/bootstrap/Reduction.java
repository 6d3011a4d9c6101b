package org.polyring.schemes.internal.bootstrap;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.polyring.schemes.internal.algebra.Arithmetic;
import org.polyring.schemes.internal.algebra.Scope;
import org.polyring.schemes.internal.algebra.Sum;
import org.polyring.schemes.internal.algebra.Value;
import org.polyring.schemes.internal.circuit.ChebyshevCircuit;
import org.polyring.schemes.internal.circuit.ChebyshevCircuit.Rung;
import org.polyring.schemes.internal.circuit.MatrixProduct;
import org.polyring.schemes.internal.plain.PlainMatrix;
import org.polyring.schemes.internal.rules.CkksRules;

/**
 * EvalMod: each slot modulo the period, as the arcsine of its sine. Two terms of the arcsine make a
 * large coefficient, as of a constant vector, as precise as a small one (Lee, Lee, Lee, Kim and No,
 * 2021). Immutable.
 */
final class Reduction {
  private final CkksRules rules;
  private final Cosine cosine;
  private final double period;
  private final List<Step> steps;

  /** One for the square, those of the series, those of the double angles, and two for the arcsine. */
  private final List<Rung> rungs = new ArrayList<>();

  Reduction(Layout layout, CkksRules rules) {
    this.rules = rules;
    cosine = layout.budget.cosine;
    period = layout.budget.target.period();
    steps = layout.budget.reduction;
    int level = layout.coefficientLevel;
    for (Step step : steps) {
      level -= step.primeBits().size();
      rungs.add(new Rung(level, step.scale()));
    }
  }

  /** x modulo the period, at the {@link #outputScale}. A diagonal matrix of weights costs no level. */
  Value apply(Arithmetic on, Value x, @Nullable PlainMatrix weights) {
    Scope scope = on.scope();
    int rung = cosine.depth();
    Value turns = on.readAt(x, x.scale() * (period * cosine.reach()));
    Value u = on.sum(x.level(), turns.scale())
        .plus(1, turns)
        .plus(-0.25 / cosine.reach())
        .value();
    Value y = scope.keep(doubleAngle(on, u, 0));
    Value angle = ChebyshevCircuit.evaluate(on, cosine.series(), y, rungs.subList(1, rung + 1));
    for (int i = 0; i < Cosine.DOUBLE_ANGLES; i++) {
      angle = scope.keep(doubleAngle(on, angle, ++rung));
    }
    return scope.keep(on.readAt(sixArcsines(on, angle, weights, rung), outputScale()));
  }

  /** cos 2x = 2·cos²x - 1. Read at half its scale, a value is twice as large. */
  private Value doubleAngle(Arithmetic on, Value cos, int rung) {
    Value twice = on.readAt(cos, cos.scale() / 2);
    return product(on, cos, twice, rung).plus(-1).at(level(rung));
  }

  /** 6·arcsin s is near s·(s² + 6). The first s has a level to spare, and so takes the weights. */
  private Value sixArcsines(Arithmetic on, Value sine, @Nullable PlainMatrix weights, int rung) {
    Value factor = product(on, sine, sine, rung + 1).plus(6).at(level(rung + 1));
    double divisor = rules.chain.divisor(sine.level(), factor.level());
    Value weighted =
        weights == null ? sine : MatrixProduct.of(on, weights, divisor, sine, factor.level());
    return product(on, weighted, factor, rung + 2).at(level(rung + 2));
  }

  private Sum product(Arithmetic on, Value a, Value b, int rung) {
    Value lifted = lift(rung) == 1
        ? b
        : on.sum(b.level(), b.scale() * lift(rung)).plus(1, b).value();
    return on.sum(b.level(), a.scale() * lifted.scale()).plusProduct(a, lifted);
  }

  /** From the series on no constant can adjust the scale, so it is what those products leave. */
  double outputScale() {
    int rung = cosine.depth();
    double sine = rungs.get(rung).scale();
    for (int i = 0; i < Cosine.DOUBLE_ANGLES; i++) {
      sine = sine * sine / 2 / divisor(++rung);
    }
    double angle = 6 * sine * (sine * sine / divisor(rung + 1)) / divisor(rung + 2);
    return angle * 2 * Math.PI / period;
  }

  private int level(int rung) {
    return rungs.get(rung).level();
  }

  private double lift(int rung) {
    return steps.get(rung).lift();
  }

  /** What a step divides the scale of a product by. */
  private double divisor(int rung) {
    return rules.chain.divisor(level(rung - 1), level(rung)) / lift(rung);
  }
}
