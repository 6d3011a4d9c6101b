package org.polyring.schemes.internal.algebra;

import java.util.List;
import java.util.function.Supplier;
import org.polyring.NttPoly;
import org.polyring.schemes.KeyRequest;
import org.polyring.schemes.internal.Checks;
import org.polyring.schemes.internal.engine.Body;
import org.polyring.schemes.internal.engine.Combination;
import org.polyring.schemes.internal.engine.Engine;
import org.polyring.schemes.internal.keys.KeySet;
import org.polyring.schemes.internal.keys.Keyring;
import org.polyring.schemes.internal.plain.Masks;
import org.polyring.schemes.internal.plain.Plain;
import org.polyring.schemes.internal.plain.PlainMatrix;
import org.polyring.schemes.internal.rules.Contents;
import org.polyring.schemes.internal.rules.Rules;
import org.polyring.schemes.internal.rules.Scalar;
import org.polyring.schemes.internal.rules.Shape;

/**
 * The steps of one call, on one thread. Each returns a new value and writes no operand. Closing it
 * ends every value that it made, except those that were {@link #export exported}.
 */
public final class Arithmetic implements AutoCloseable {
  public final Rules rules;
  public final Keyring keys;
  public final Masks masks;
  private final Engine engine;
  private final Memory memory;

  public Arithmetic(Rules rules, Engine engine, Keyring keys, Masks masks) {
    this.masks = masks;
    this.rules = rules;
    this.engine = engine;
    this.keys = keys;
    this.memory = new Memory(engine);
  }

  /** Starts a sum of any number of terms. */
  public Sum sum(int level, double scale) {
    return new Sum(this, level, scale);
  }

  Value combine(Shape result, Combination sum) {
    return step(result, () -> engine.combine(sum));
  }

  /** a + b, which have one level and one scale. */
  public Value add(Value a, Value b) {
    return addMultiple(a, Scalar.ONE, b);
  }

  /** a - b, which have one level and one scale. */
  public Value subtract(Value a, Value b) {
    return addMultiple(a, Scalar.MINUS_ONE, b);
  }

  private Value addMultiple(Value a, Scalar sign, Value b) {
    Rules.requireSameLevel(a.shape(), b.shape());
    return sum(a.level(), a.scale()).plus(Scalar.ONE, a).plus(sign, b).value();
  }

  /** a + c in the used slots, for a user's number c. */
  public Value add(Value a, Number c) {
    if (!a.slots().isFull()) {
      return add(a, masks.of(c, a.slots()));
    }
    Scalar term = rules.hidden(rules.term(c, a.level(), a.scale()));
    return sum(a.level(), a.scale()).plus(Scalar.ONE, a).plus(term).value();
  }

  public Value add(Value a, Plain b) {
    return addPlain(a, b, false);
  }

  public Value subtract(Value a, Plain b) {
    return addPlain(a, b, true);
  }

  private Value addPlain(Value a, Plain b, boolean subtracts) {
    Shape result = rules.sum(a.shape(), b.asTerm(a.scale()));
    return step(result, () -> engine.addPlain(a.body(), b, subtracts, a.scale(), a.level()));
  }

  /** a·b at one level, not relinearized. */
  public Value multiply(Value a, Value b) {
    return product(a, b).value();
  }

  /** a·b at one level, relinearized, and divided down to a level no higher. */
  public Value multiply(Value a, Value b, int level) {
    Shape product = rules.checked(product(a, b).shape());
    if (product.size() != 3) {
      return relinearize(multiply(a, b), level);
    }
    return step(
        relinearized(product, level), () -> engine.multiply(a.body(), b.body(), a.level(), level));
  }

  private Sum product(Value a, Value b) {
    Rules.requireSameLevel(a.shape(), b.shape());
    return sum(a.level(), rules.productScale(a.scale(), b.scale())).plusProduct(a, b);
  }

  /** a·c, at the product of their scales. */
  public Value multiply(Value a, Scalar c) {
    return sum(a.level(), rules.productScale(a.scale(), c.scale())).plus(c, a).value();
  }

  /** a·c, for a user's number c, which is encoded at a scale. */
  public Value multiply(Value a, Number c, double scale) {
    return multiply(a, rules.hidden(rules.factor(c, scale)));
  }

  /** a·b, where b is encoded at a scale. */
  public Value multiply(Value a, Plain b, double scale) {
    Shape result = rules.product(a.shape(), b.asFactor(rules.requireScale(scale)));
    return step(result, () -> engine.multiplyPlain(a.body(), b, scale, a.level()));
  }

  /** a·X^k. */
  public Value multiplyByMonomial(Value a, long k) {
    return step(
        rules.timesMonomial(a.shape(), k), () -> engine.multiplyByMonomial(a.body(), k, a.level()));
  }

  /** (m, 0). */
  public Value trivial(Plain m, int level, double scale) {
    Shape result = rules.sum(rules.zero(level, scale), m.asTerm(scale));
    return step(result, () -> engine.trivial(m, scale, level));
  }

  /** A ciphertext of zero with this shape, whose polynomials the host makes. */
  public Value encryptedZero(Shape shape, Supplier<List<NttPoly>> polynomials) {
    return step(shape, () -> engine.encryptedZero(polynomials));
  }

  /** Divides by the last prime. */
  public Value rescale(Value a) {
    return rescale(a, a.level() - 1);
  }

  /** Divides by the primes above a level, with one rounding. */
  public Value rescale(Value a, int level) {
    if (level == a.level()) {
      return a;
    }
    return step(rules.divided(a.shape(), level), () -> engine.divide(a.body(), a.level(), level));
  }

  /** Leaves two polynomials, and in the same rounding divides by the primes above a level. */
  public Value relinearize(Value a, int level) {
    if (a.size() == 2) {
      return rescale(a, level);
    }
    return step(
        relinearized(a.shape(), level), () -> engine.relinearize(a.body(), a.level(), level));
  }

  private Shape relinearized(Shape product, int level) {
    Shape linear = rules.relinearized(product, keys.fingerprint());
    Shape result = level == product.level() ? linear : rules.divided(linear, level);
    keys.require(KeySet.RELINEARIZATION, product.level(), KeyRequest.multiplication());
    return result;
  }

  /** The same message and scale at a level no higher. */
  public Value dropTo(Value a, int level) {
    if (Checks.range("level", level, 0, a.level()) == a.level()) {
      return a;
    }
    return rules.canDropPrimes()
        ? relabel(a, a.shape().withLevel(level))
        : dropTo(rescale(a), level);
  }

  /** The same body under another shape, for which the caller answers. */
  public Value relabel(Value a, Shape shape) {
    return new Value(rules.checked(shape), a.body());
  }

  /** The same body with other contents, for which the caller answers. */
  public Value relabel(Value a, Contents contents) {
    return relabel(a, a.shape().withContents(contents));
  }

  /** The same body at another scale. In CKKS the values change by the ratio of the two. */
  public Value readAt(Value a, double scale) {
    return relabel(a, rules.readAt(a.shape(), scale));
  }

  /** Rotates left, with the keys of this step's {@link Keyring#route route}. */
  public Value rotate(Value a, int step) {
    Value x = a;
    for (int term : keys.route(step, a.level())) {
      x = switchKey(x, rules.chain.rotations().element(term), KeyRequest.rotations(term));
    }
    return x;
  }

  public Value conjugate(Value a) {
    return switchKey(a, rules.chain.rotations().conjugation(), KeyRequest.conjugation());
  }

  /** Substitutes X^g for X. */
  public Value automorphism(Value a, int g) {
    return switchKey(a, Math.floorMod(g, 2 * rules.chain.degree()), KeyRequest.automorphisms(g));
  }

  private Value switchKey(Value a, int g, KeyRequest request) {
    if (g == 1) {
      return a;
    }
    Shape result = rules.switched(a.shape(), g, keys.fingerprint());
    keys.require(g, a.level(), request);
    return step(result, () -> engine.automorphism(a.body(), g, a.level()));
  }

  /** Starts on rotations of a that share their decomposition, and on sums of those. */
  public Hoisting hoisting(Value a) {
    rules.keyed(a.shape(), 2, keys.fingerprint());
    return new Hoisting(rules, engine, keys, memory, a);
  }

  /** Encodes a matrix for a product at a level. */
  public void prepare(PlainMatrix matrix, double scale, int level) {
    engine.prepare(matrix, scale, level);
  }

  /** See {@link Engine#modRaise}. The caller answers for the shape, and has asked for the keys. */
  public Value modRaise(Value a, long before, long after, Shape result) {
    return step(result, () -> engine.modRaise(a.body(), before, after));
  }

  /** The bookkeeping comes first, and may refuse. Then the engine does the work. */
  private Value step(Shape result, Supplier<Body> work) {
    return new Value(rules.checked(result), memory.track(work.get()));
  }

  public Scope scope() {
    return new Scope(memory);
  }

  /** The same value with a body of its own, which outlives this call. */
  public Value export(Value a) {
    return memory.disown(a.body()) ? a : export(relabel(multiply(a, Scalar.ONE), a.shape()));
  }

  @Override
  public void close() {
    memory.releaseAllBut(List.of());
  }
}
