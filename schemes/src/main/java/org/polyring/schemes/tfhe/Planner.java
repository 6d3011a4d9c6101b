package org.polyring.schemes.tfhe;

import java.util.Arrays;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.function.IntBinaryOperator;
import org.polyring.schemes.NoiseException;
import org.polyring.schemes.internal.lookup.Lookup;
import org.polyring.torus.Bootstrapping;

/** Checks the range and the noise of a gate or lookup, and says what the engine must do for it. */
final class Planner {
  private final TfheEvaluator on;
  private final TfheParameters parameters;

  /** Half a step everywhere, which x^N = -1 negates for the other half of the torus. */
  private final long[] sign;

  Planner(TfheEvaluator on) {
    this.on = on;
    parameters = on.parameters();
    long[] halves = new long[parameters.messageModulus()];
    Arrays.fill(halves, parameters.step() / 2);
    sign = Bootstrapping.testPolynomial(parameters.ring, halves).array(0);
  }

  Plan lookUp(TfheCiphertext x, LookupTable table) {
    parameters.require("the table", table.parameters.fingerprint());
    int last = parameters.messageModulus() - 1;
    if (!on.own(x).isWithin(0, last)) {
      throw new NoiseException(
          "the value may be from %d to %d, which reaches the padding bit, but a lookup needs 0 to %d; add a constant to a negative value, or narrow the terms with lower bounds or tables%s"
              .formatted(x.smallest(), x.largest(), last, parameters.orWiderMessages()));
    }
    IntSummaryStatistics image = table.image(x);
    if (image.getMin() == image.getMax()) {
      return known(image.getMin());
    }
    requireLookup(x.noise.variance(), parameters.margin());
    return new Plan(
        List.of(new Lookup(x.words, table.testPolynomial.array(0))),
        answers -> bootstrapped(answers.next(), image.getMin(), image.getMax()));
  }

  Plan lookUp(TfheCiphertext a, TfheCiphertext b, IntBinaryOperator function) {
    int columns = b.largest() - b.smallest() + 1,
        pairs = (a.largest() - a.smallest() + 1) * columns;
    if (pairs > parameters.messageModulus()) {
      throw new NoiseException(
          "the operands can form %d pairs, but a table has %d entries; narrow them with lower bounds or tables%s"
              .formatted(pairs, parameters.messageModulus(), parameters.orWiderMessages()));
    }
    TfheCiphertext pair =
        on.multiplyAdd(on.subtract(a, a.smallest()), columns, on.subtract(b, b.smallest()));
    return lookUp(
        pair,
        new LookupTable(
            parameters,
            m -> m >= pairs
                ? 0
                : function.applyAsInt(a.smallest() + m / columns, b.smallest() + m % columns)));
  }

  /** How many of two bits are 1. */
  TfheCiphertext ones(TfheCiphertext a, TfheCiphertext b) {
    return on.add(on.bit(a), on.bit(b));
  }

  Plan not(Plan gate) {
    return new Plan(gate.lookups(), gate.result().andThen(on::not));
  }

  /** The sign of x - k, for which the padding bit is no obstacle. */
  Plan atLeast(TfheCiphertext x, int k) {
    assert x.isWithin(k - parameters.messageModulus(), k + parameters.messageModulus() - 1);
    if (x.largest() < k || x.smallest() >= k) {
      return known(x.largest() < k ? 0 : 1);
    }
    requireLookup(x.noise.variance(), parameters.margin());
    return isNotNegative(on.subtract(x, k).words);
  }

  /** Times p, an odd value is at half of the torus, which is then moved to the middle of the signs. */
  Plan isOdd(TfheCiphertext x) {
    if (x.smallest() == x.largest()) {
      return known(x.largest() & 1);
    }
    int p = parameters.messageModulus();
    requireLookup(x.noise.variance() * p * p, 0.25);
    long[] offset = new long[x.words.length];
    offset[offset.length - 1] = -(p + 1) * (parameters.step() / 2);
    return isNotNegative(parameters.torus.multiplyAdd(x.words, p, offset));
  }

  private Plan isNotNegative(long[] words) {
    return new Plan(List.of(new Lookup(words, sign)), answers -> {
      long[] out = answers.next();
      out[out.length - 1] = parameters.torus.reduce(out[out.length - 1] + parameters.step() / 2);
      return bootstrapped(out, 0, 1);
    });
  }

  private Plan known(int value) {
    return new Plan(List.of(), answers -> on.constant(value));
  }

  private TfheCiphertext bootstrapped(long[] words, int smallest, int largest) {
    NoiseTerms noise = NoiseTerms.source(words, parameters.noise.bootstrapped);
    return new TfheCiphertext(parameters, on.keys().fingerprint(), words, smallest, largest, noise);
  }

  private void requireLookup(double variance, double margin) {
    if (!parameters.noise.survivesLookup(variance, margin)) {
      throw new NoiseException(
          "the value is too noisy to bootstrap under %s; bootstrap its terms first"
              .formatted(parameters));
    }
  }
}
