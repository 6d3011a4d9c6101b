package org.polyring.schemes.internal.bootstrap;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.polyring.encoding.Rotations;
import org.polyring.schemes.internal.bootstrap.Transform.Factor;
import org.polyring.schemes.internal.circuit.BabyGiantPlan;
import org.polyring.schemes.internal.circuit.ComplexDiagonals;
import org.polyring.schemes.internal.circuit.ComplexDiagonals.Diagonal;

/**
 * A budget laid on a chain: the level of each stage and matrix, and so the keys that it needs.
 *
 * <p>With sparse slots, one ciphertext of period 2n holds the real parts and then the imaginary
 * parts, so the reduction runs once (Cheon, Han, Kim, Kim and Song, 2018). Immutable.
 */
public final class Layout {
  final Budget budget;
  final Rotations rotations;
  final int outputLimbs;
  final List<Factor> toSlots = new ArrayList<>();
  final List<Factor> toCoefficients = new ArrayList<>();

  /** For results of so many limbs, above which lie the budget's primes. */
  public Layout(Budget budget, int outputLimbs) {
    this.budget = budget;
    this.rotations = Rotations.of(budget.degree, 5);
    this.outputLimbs = outputLimbs;
    int n = budget.slots;
    int last = budget.factors.size() - 1;
    for (int i = 0; i <= last; i++) {
      DftFactor factor = budget.factors.get(last - i);
      Supplier<ComplexDiagonals> matrix =
          isSparse() && i == last ? () -> halves(-1).after(factor.inverse()) : factor::inverse;
      // The budget counts in units of the modulus, and the circuit in those of the message.
      double scale = budget.toSlots.get(i).scale() / budget.period;
      append(toSlots, raisedLimbs(), budget.toSlots.get(i), matrix, factor.plan(n), scale);
    }
    for (int i = 0; i <= last; i++) {
      DftFactor factor = budget.factors.get(i);
      boolean merges = isSparse() && i == 0;
      Supplier<ComplexDiagonals> matrix =
          merges ? () -> factor.forward().after(halves(1)) : factor::forward;
      Step step = budget.toCoefficients.get(i);
      double scale = i == last ? budget.outputScale : step.scale();
      append(toCoefficients, reducedLimbs(), step, matrix, factor.plan(merges ? 2 * n : n), scale);
    }
  }

  private static void append(
      List<Factor> factors,
      int firstLimbs,
      Step step,
      Supplier<ComplexDiagonals> matrix,
      BabyGiantPlan plan,
      double scale) {
    int limbs = factors.isEmpty() ? firstLimbs : factors.get(factors.size() - 1).kept();
    factors.add(new Factor(matrix, plan, limbs, limbs - step.primeBits().size(), scale));
  }

  /** Keeps the first n of 2n entries, and multiplies the rest by i or -i. */
  private ComplexDiagonals halves(int sign) {
    int n = budget.slots;
    Diagonal factors = Diagonal.zero(2 * n);
    Arrays.fill(factors.real(), 0, n, 1);
    Arrays.fill(factors.imaginary(), n, 2 * n, sign);
    return ComplexDiagonals.entrywise(2 * n, factors);
  }

  /** Whether one ciphertext holds all coefficients between the two transforms. */
  public boolean isSparse() {
    return budget.copies() > 1;
  }

  public int raisedLimbs() {
    return outputLimbs + budget.limbs();
  }

  /** The limbs that the reduction starts with. */
  public int coefficientLimbs() {
    return reducedLimbs() + Step.limbs(budget.reduction);
  }

  /** The limbs that the reduction leaves. */
  public int reducedLimbs() {
    return outputLimbs + Step.limbs(budget.toCoefficients);
  }

  /** The rotations whose sums clear the coefficients that sparse slots do not use. */
  IntStream traceSteps() {
    return IntStream.iterate(budget.slots, step -> step < budget.degree / 2, step -> 2 * step);
  }

  /** For each automorphism, the most limbs at which it is applied. */
  public SortedMap<Integer, Integer> galoisLimbs() {
    var limbs = new TreeMap<Integer, Integer>();
    limbs.put(rotations.conjugation(), coefficientLimbs());
    traceSteps().forEach(step -> limbs.put(rotations.element(step), raisedLimbs()));
    Stream.concat(toSlots.stream(), toCoefficients.stream()).forEach(factor -> factor
        .plan()
        .keySteps()
        .forEach(step -> limbs.merge(rotations.element(step), factor.limbs(), Math::max)));
    return limbs;
  }

  /** About how much memory the matrices and the buffers of one bootstrap take. */
  public long workingBytes(int specialLimbs) {
    long words = 28L * (raisedLimbs() + specialLimbs) * budget.degree;
    for (DftFactor factor : budget.factors) {
      long limbs = raisedLimbs() + reducedLimbs() + 2L * specialLimbs;
      words += limbs * factor.diagonalCount() * 2 * factor.length();
    }
    return Long.BYTES * words;
  }
}
