package org.polyring.schemes.internal.bootstrap;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.polyring.schemes.KeyRequest;
import org.polyring.schemes.internal.chain.Chain;
import org.polyring.schemes.internal.plain.BabyGiantPlan;
import org.polyring.schemes.internal.plain.ComplexDiagonals;
import org.polyring.schemes.internal.plain.Complexes;

/**
 * A budget laid on a chain: the level of each stage and matrix, and so the keys that it needs.
 *
 * <p>With sparse slots, one ciphertext of period 2n holds the real parts and then the imaginary
 * parts, so the reduction runs once (Cheon, Han, Kim, Kim and Song, 2018). Immutable.
 */
final class Layout {
  /** A matrix, made on demand, the levels between which it acts, and the scale that it leaves. */
  record Factor(
      Supplier<ComplexDiagonals> matrix, BabyGiantPlan plan, int from, int to, double scale) {}

  final Budget budget;
  final int reducedLevel;
  final int coefficientLevel;
  final int raisedLevel;
  final List<Factor> toSlots = new ArrayList<>();
  final List<Factor> toCoefficients = new ArrayList<>();

  /** Lays the budget's primes from the top of a chain down. */
  Layout(Budget budget, int topLevel) {
    this.budget = budget;
    reducedLevel = topLevel - budget.limbs() + Step.limbs(budget.toCoefficients);
    coefficientLevel = reducedLevel + Step.limbs(budget.reduction);
    raisedLevel = coefficientLevel + Step.limbs(budget.toSlots);
    layToSlots();
    layToCoefficients();
  }

  private void layToSlots() {
    int last = budget.factors.size() - 1;
    for (int i = 0, level = raisedLevel; i <= last; i++) {
      DftFactor factor = budget.factors.get(last - i);
      Supplier<ComplexDiagonals> matrix =
          isSparse() && i == last ? () -> halves(-1).after(factor.inverse()) : factor::inverse;
      Step step = budget.toSlots.get(i);
      int next = level - step.primeBits().size();
      // The budget counts in units of the modulus, and the circuit in those of the message.
      double scale = step.scale() / budget.target.period();
      toSlots.add(new Factor(matrix, factor.plan(slots()), level, next, scale));
      level = next;
    }
  }

  private void layToCoefficients() {
    int last = budget.factors.size() - 1;
    for (int i = 0, level = reducedLevel; i <= last; i++) {
      DftFactor factor = budget.factors.get(i);
      boolean merges = isSparse() && i == 0;
      Supplier<ComplexDiagonals> matrix =
          merges ? () -> factor.forward().after(halves(1)) : factor::forward;
      Step step = budget.toCoefficients.get(i);
      int next = level - step.primeBits().size();
      double scale = i == last ? budget.goal.outputScale() : step.scale();
      BabyGiantPlan plan = factor.plan(merges ? 2 * slots() : slots());
      toCoefficients.add(new Factor(matrix, plan, level, next, scale));
      level = next;
    }
  }

  int slots() {
    return budget.goal.slots();
  }

  /** Keeps the first n of 2n entries, and multiplies the rest by i or -i. */
  private ComplexDiagonals halves(int sign) {
    int n = slots();
    Complexes factors = Complexes.zero(2 * n);
    Arrays.fill(factors.real(), 0, n, 1);
    Arrays.fill(factors.imaginary(), n, 2 * n, sign);
    return ComplexDiagonals.entrywise(2 * n, factors);
  }

  /** Whether one ciphertext holds all coefficients between the two transforms. */
  boolean isSparse() {
    return budget.goal.copies() > 1;
  }

  /** Whether real values can do with one reduction where others take two. */
  boolean hasRealPath() {
    return !isSparse() && budget.target.allowsRealExcess(budget.goal.range());
  }

  /** The rotations whose sums clear the coefficients that sparse slots do not use. */
  int[] traceSteps() {
    return IntStream.iterate(slots(), step -> step < budget.goal.degree() / 2, step -> 2 * step)
        .toArray();
  }

  /** Each key at the highest level that uses it. Stored keys hold exactly these. */
  KeyRequest keyRequest() {
    KeyRequest request = KeyRequest.multiplication()
        .and(KeyRequest.conjugation())
        .atLevel(coefficientLevel)
        .and(KeyRequest.rotations(traceSteps()).atLevel(raisedLevel));
    return Stream.concat(toSlots.stream(), toCoefficients.stream())
        .map(factor -> KeyRequest.rotations(factor.plan.rotations()).atLevel(factor.from))
        .reduce(request, KeyRequest::and);
  }

  /** About how much memory the matrices and the buffers of one bootstrap take. */
  long workingBytes(Chain chain) {
    int special = chain.special().primes().length;
    long words = 28L * (chain.limbs(raisedLevel) + special) * chain.degree();
    for (DftFactor factor : budget.factors) {
      long limbs = chain.limbs(raisedLevel) + chain.limbs(reducedLevel) + 2L * special;
      words += limbs * factor.diagonalCount() * 2 * factor.length();
    }
    return Long.BYTES * words;
  }
}
