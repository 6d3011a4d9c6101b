package org.polyring.schemes.tfhe;

import java.util.Arrays;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Executor;
import java.util.function.IntBinaryOperator;
import java.util.function.IntFunction;
import org.polyring.Poly;
import org.polyring.internal.Workers;
import org.polyring.schemes.NoiseException;
import org.polyring.torus.Bootstrapping;

/**
 * Computes on ciphertexts, and holds no secret. Linear operations are nearly free, but widen the
 * range and add noise; a bootstrap resets both. A step that could give a wrong value throws {@link
 * NoiseException}. A gate or lookup whose result the ranges already decide gives a {@link #constant},
 * and takes no bootstrap. Immutable and thread-safe.
 */
public final class TfheEvaluator {
  private final TfheEvaluationKeys keys;
  private final TfheParameters parameters;
  private final Workers workers;

  /** Half a step everywhere, which x^N = -1 negates for the other half of the torus. */
  private final Poly sign;

  TfheEvaluator(TfheEvaluationKeys keys, Workers workers) {
    this.keys = keys;
    this.workers = workers;
    parameters = keys.parameters();
    long[] halves = new long[parameters.messageModulus()];
    Arrays.fill(halves, parameters.step() / 2);
    sign = Bootstrapping.testPolynomial(parameters.ring, halves);
  }

  /** The same evaluator, whose independent bootstraps the executor shares with the calling thread. */
  public TfheEvaluator withExecutor(Executor executor) {
    return new TfheEvaluator(keys, Workers.with(Objects.requireNonNull(executor, "executor")));
  }

  /** Its keys. */
  public TfheEvaluationKeys keys() {
    return keys;
  }

  /** Its parameters. */
  public TfheParameters parameters() {
    return parameters;
  }

  /** The operations on unsigned integers, with the same keys and executor. */
  public TfheIntegerEvaluator integers() {
    return new TfheIntegerEvaluator(this);
  }

  /** A public value as a ciphertext, which hides nothing. */
  public TfheCiphertext constant(int value) {
    long[] words = new long[parameters.dimension() + 1];
    words[words.length - 1] = parameters.torus.reduce(value * parameters.step());
    return new TfheCiphertext(parameters, keys.fingerprint(), words, value, value, NoiseTerms.NONE);
  }

  /** a + b. */
  public TfheCiphertext add(TfheCiphertext a, TfheCiphertext b) {
    return multiplyAdd(a, 1, b);
  }

  /** a + c. */
  public TfheCiphertext add(TfheCiphertext a, int c) {
    return add(a, constant(c));
  }

  /** a - b. If it may be negative, add a constant before a lookup. */
  public TfheCiphertext subtract(TfheCiphertext a, TfheCiphertext b) {
    return multiplyAdd(b, -1, a);
  }

  /** a - c. */
  public TfheCiphertext subtract(TfheCiphertext a, int c) {
    return subtract(a, constant(c));
  }

  /** -a. The opposite of a bit is {@link #not}. */
  public TfheCiphertext negate(TfheCiphertext a) {
    return multiply(a, -1);
  }

  /** a times a public factor. */
  public TfheCiphertext multiply(TfheCiphertext a, int factor) {
    return multiplyAdd(a, factor, constant(0));
  }

  /** a * factor + b. */
  public TfheCiphertext multiplyAdd(TfheCiphertext a, int factor, TfheCiphertext b) {
    long one = (long) factor * own(a).smallest(), other = (long) factor * a.largest();
    return new TfheCiphertext(
        parameters,
        keys.fingerprint(),
        parameters.torus.multiplyAdd(a.words, factor, own(b).words),
        Math.min(one, other) + b.smallest(),
        Math.max(one, other) + b.largest(),
        a.noise.multiplyAdd(factor, b.noise));
  }

  /**
   * Looks x up in the table. The result's noise does not depend on that of x.
   *
   * @throws NoiseException if x may lie outside 0 to p - 1, where the entry would come out negated,
   *     or if it is too noisy
   * @throws IllegalArgumentException if the table may give x a value outside 0 to p - 1
   */
  public TfheCiphertext bootstrap(TfheCiphertext x, LookupTable table) {
    parameters.require("the table", table.parameters.fingerprint());
    int last = parameters.messageModulus() - 1;
    if (!own(x).isWithin(0, last)) {
      throw new NoiseException(
          "the value may be from %d to %d, which reaches the padding bit, but a lookup needs 0 to %d; add a constant to a negative value, or narrow the terms with lower bounds or tables%s"
              .formatted(x.smallest(), x.largest(), last, parameters.orWiderMessages()));
    }
    IntSummaryStatistics image = table.image(x);
    if (image.getMin() == image.getMax()) {
      return constant(image.getMin());
    }
    requireLookup(x.noise.variance(), parameters.margin());
    return bootstrapped(
        keys.bootstrapper.apply(x.words, table.testPolynomial), image.getMin(), image.getMax());
  }

  /** Looks each ciphertext up, on the executor. */
  public List<TfheCiphertext> bootstrap(List<TfheCiphertext> batch, LookupTable table) {
    List<TfheCiphertext> inputs = List.copyOf(batch);
    return batch(inputs.size(), i -> bootstrap(inputs.get(i), table));
  }

  /**
   * A function of two values, in one bootstrap. The sizes of their ranges must have a product of at
   * most p, and on those ranges the function must give 0 to p - 1.
   */
  public TfheCiphertext bootstrap(TfheCiphertext a, TfheCiphertext b, IntBinaryOperator function) {
    int columns = b.largest() - b.smallest() + 1,
        pairs = (a.largest() - a.smallest() + 1) * columns;
    if (pairs > parameters.messageModulus()) {
      throw new NoiseException(
          "the operands can form %d pairs, but a table has %d entries; narrow them with lower bounds or tables%s"
              .formatted(pairs, parameters.messageModulus(), parameters.orWiderMessages()));
    }
    TfheCiphertext pair =
        multiplyAdd(subtract(a, a.smallest()), columns, subtract(b, b.smallest()));
    return bootstrap(
        pair,
        new LookupTable(
            parameters,
            m -> m >= pairs
                ? 0
                : function.applyAsInt(a.smallest() + m / columns, b.smallest() + m % columns)));
  }

  /**
   * The results of tasks 0 to count - 1, such as one layer of gates. They run on the executor and
   * the calling thread, and none is still running when this returns or throws.
   */
  public List<TfheCiphertext> batch(int count, IntFunction<TfheCiphertext> task) {
    if (count < 0) {
      throw new IllegalArgumentException("count is " + count + "; it must not be negative");
    }
    TfheCiphertext[] results = new TfheCiphertext[count];
    workers.forEach(count, i -> results[i] = task.apply(i));
    return List.of(results);
  }

  /** The opposite bit, with no bootstrap. */
  public TfheCiphertext not(TfheCiphertext a) {
    return subtract(constant(1), bit(a));
  }

  /** Whether both bits are 1. Like each gate of two bits, it takes one bootstrap. */
  public TfheCiphertext and(TfheCiphertext a, TfheCiphertext b) {
    return atLeast(add(bit(a), bit(b)), 2);
  }

  /** Whether either bit is 1. */
  public TfheCiphertext or(TfheCiphertext a, TfheCiphertext b) {
    return atLeast(add(bit(a), bit(b)), 1);
  }

  /** Whether the bits differ. */
  public TfheCiphertext xor(TfheCiphertext a, TfheCiphertext b) {
    return isOdd(add(bit(a), bit(b)));
  }

  /** Whether either bit is 0. */
  public TfheCiphertext nand(TfheCiphertext a, TfheCiphertext b) {
    return not(and(a, b));
  }

  /** Whether both bits are 0. */
  public TfheCiphertext nor(TfheCiphertext a, TfheCiphertext b) {
    return not(or(a, b));
  }

  /** Whether the bits are equal. */
  public TfheCiphertext xnor(TfheCiphertext a, TfheCiphertext b) {
    return not(xor(a, b));
  }

  /**
   * The multiplexer, in two bootstraps. The choices are bits, or else from 0 to p/2 - 1.
   *
   * @param condition a bit
   */
  public TfheCiphertext mux(TfheCiphertext condition, TfheCiphertext ifOne, TfheCiphertext ifZero) {
    int last = Math.max(1, parameters.messageModulus() / 2 - 1);
    if (!ifOne.isWithin(0, last) || !ifZero.isWithin(0, last)) {
      throw new IllegalArgumentException(
          "the choices may be from %d to %d, but must be from 0 to %d"
              .formatted(
                  Math.min(ifOne.smallest(), ifZero.smallest()),
                  Math.max(ifOne.largest(), ifZero.largest()),
                  last));
    }
    TfheCiphertext opposite = not(condition);
    List<TfheCiphertext> halves =
        batch(2, i -> i == 0 ? keep(condition, ifOne) : keep(opposite, ifZero));
    return add(halves.get(0), halves.get(1))
        .atMost(Math.max(halves.get(0).largest(), halves.get(1).largest()));
  }

  private TfheCiphertext keep(TfheCiphertext condition, TfheCiphertext x) {
    return x.isWithin(0, 1)
        ? and(condition, x)
        : bootstrap(x, condition, (value, bit) -> value * bit);
  }

  /** The sign of x - k, for which the padding bit is no obstacle. */
  TfheCiphertext atLeast(TfheCiphertext x, int k) {
    assert x.isWithin(k - parameters.messageModulus(), k + parameters.messageModulus() - 1);
    if (x.largest() < k || x.smallest() >= k) {
      return constant(x.largest() < k ? 0 : 1);
    }
    requireLookup(x.noise.variance(), parameters.margin());
    return isNotNegative(subtract(x, k).words);
  }

  /** Times p, an odd value is at half of the torus, which is then moved to the middle of the signs. */
  TfheCiphertext isOdd(TfheCiphertext x) {
    if (x.smallest() == x.largest()) {
      return constant(x.largest() & 1);
    }
    int p = parameters.messageModulus();
    requireLookup(x.noise.variance() * p * p, 0.25);
    long[] offset = new long[x.words.length];
    offset[offset.length - 1] = -(p + 1) * (parameters.step() / 2);
    return isNotNegative(parameters.torus.multiplyAdd(x.words, p, offset));
  }

  private TfheCiphertext isNotNegative(long[] words) {
    long[] out = keys.bootstrapper.apply(words, sign);
    out[out.length - 1] = parameters.torus.reduce(out[out.length - 1] + parameters.step() / 2);
    return bootstrapped(out, 0, 1);
  }

  private TfheCiphertext bootstrapped(long[] words, int smallest, int largest) {
    NoiseTerms noise = NoiseTerms.source(words, parameters.noise.bootstrapped);
    return new TfheCiphertext(parameters, keys.fingerprint(), words, smallest, largest, noise);
  }

  private void requireLookup(double variance, double margin) {
    if (!parameters.noise.survivesLookup(variance, margin)) {
      throw new NoiseException(
          "the value is too noisy to bootstrap under %s; bootstrap its terms first"
              .formatted(parameters));
    }
  }

  private TfheCiphertext bit(TfheCiphertext x) {
    if (!own(x).isWithin(0, 1)) {
      throw new IllegalArgumentException(
          "a gate needs a bit, but the value may be from %d to %d; use encryptBit, or a table"
              .formatted(x.smallest(), x.largest()));
    }
    return x;
  }

  private TfheCiphertext own(TfheCiphertext x) {
    return x.require(parameters, keys.fingerprint());
  }
}
