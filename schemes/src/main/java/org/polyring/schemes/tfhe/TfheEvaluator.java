package org.polyring.schemes.tfhe;

import java.util.List;
import java.util.Objects;
import java.util.concurrent.Executor;
import java.util.function.IntBinaryOperator;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import org.polyring.internal.Workers;
import org.polyring.schemes.NoiseException;
import org.polyring.schemes.internal.lookup.LookupEngine;
import org.polyring.schemes.internal.lookup.ObservedEngine;

/**
 * Computes on ciphertexts, and holds no secret. Linear operations are nearly free, but widen the
 * range and add noise; a bootstrap resets both. A step that could give a wrong value throws {@link
 * NoiseException}. A gate or lookup whose result the ranges already decide gives a {@link #constant},
 * and takes no bootstrap. Immutable and thread-safe.
 */
public final class TfheEvaluator {
  final LookupEngine engine;
  private final TfheEvaluationKeys keys;
  private final TfheParameters parameters;
  private final Workers workers;

  TfheEvaluator(TfheEvaluationKeys keys, LookupEngine engine, Workers workers) {
    this.keys = keys;
    this.engine = engine;
    this.workers = workers;
    parameters = keys.parameters();
  }

  /**
   * The same evaluator, whose independent bootstraps the executor shares with the calling thread.
   *
   * <p>Any executor serves, even a full one or the one that the caller runs on. A thread takes up
   * to 16 lookups through the keys in one pass.
   */
  public TfheEvaluator withExecutor(Executor executor) {
    Objects.requireNonNull(executor, "executor");
    return new TfheEvaluator(keys, engine.withExecutor(executor), Workers.with(executor));
  }

  /**
   * The same evaluator, which tells the listener the number of bootstraps in each batch that it has
   * run: to count costs, or to show progress. It does so on the thread that asked for the batch.
   */
  public TfheEvaluator withListener(IntConsumer listener) {
    Objects.requireNonNull(listener, "listener");
    return new TfheEvaluator(keys, new ObservedEngine(engine, listener), workers);
  }

  /** Its keys. */
  public TfheEvaluationKeys keys() {
    return keys;
  }

  /** Its parameters. */
  public TfheParameters parameters() {
    return parameters;
  }

  /** The operations on integers, with the same keys and executor. */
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
    return run(TfheLookup.bootstrap(x, table));
  }

  /** Looks each ciphertext up, as one batch. */
  public List<TfheCiphertext> bootstrap(List<TfheCiphertext> batch, LookupTable table) {
    return run(batch.stream().map(x -> TfheLookup.bootstrap(x, table)).toList());
  }

  /**
   * A function of two values, in one bootstrap. The sizes of their ranges must have a product of at
   * most p, and on those ranges the function must give 0 to p - 1.
   */
  public TfheCiphertext bootstrap(TfheCiphertext a, TfheCiphertext b, IntBinaryOperator function) {
    return run(TfheLookup.bootstrap(a, b, function));
  }

  /**
   * The results of independent gates and lookups, in order. All are checked before any runs. They
   * share each pass over the key, and the executor or the accelerator gets them at once.
   */
  public List<TfheCiphertext> run(List<TfheLookup> batch) {
    var computation = new Computation(this);
    var planner = new Planner(this, computation);
    return computation.run(
        batch.stream().map(lookup -> lookup.plan.apply(planner)).toList());
  }

  private TfheCiphertext run(TfheLookup lookup) {
    return run(List.of(lookup)).get(0);
  }

  /**
   * The results of tasks 0 to count - 1. They run on the executor and the calling thread, and none
   * is still running when this returns or throws. For single gates and lookups, {@link #run(List)}
   * is faster.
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
    return run(TfheLookup.and(a, b));
  }

  /** Whether either bit is 1. */
  public TfheCiphertext or(TfheCiphertext a, TfheCiphertext b) {
    return run(TfheLookup.or(a, b));
  }

  /** Whether the bits differ. */
  public TfheCiphertext xor(TfheCiphertext a, TfheCiphertext b) {
    return run(TfheLookup.xor(a, b));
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
    List<TfheCiphertext> halves = run(List.of(keep(condition, ifOne), keep(opposite, ifZero)));
    return add(halves.get(0), halves.get(1))
        .atMost(Math.max(halves.get(0).largest(), halves.get(1).largest()));
  }

  private static TfheLookup keep(TfheCiphertext condition, TfheCiphertext x) {
    return x.isWithin(0, 1)
        ? TfheLookup.and(condition, x)
        : TfheLookup.bootstrap(x, condition, (value, bit) -> value * bit);
  }

  /** The integer in the form to send to the key's owner. It takes no bootstrap. */
  public TfheResult compact(TfheInteger x) {
    return TfheResult.of(keys, x.type, x.digits().stream().map(this::own).toList());
  }

  /**
   * The same for a bit or message.
   *
   * @throws NoiseException if it is a sum with too much noise for the key switch
   */
  public TfheResult compact(TfheCiphertext x) {
    return TfheResult.of(keys, new Layout.Message(x.smallest(), x.largest()), List.of(own(x)));
  }

  TfheCiphertext bit(TfheCiphertext x) {
    if (!own(x).isWithin(0, 1)) {
      throw new IllegalArgumentException(
          "a gate needs a bit, but the value may be from %d to %d; use encryptBit, or a table"
              .formatted(x.smallest(), x.largest()));
    }
    return x;
  }

  TfheCiphertext own(TfheCiphertext x) {
    return x.require(parameters, keys.fingerprint());
  }
}
