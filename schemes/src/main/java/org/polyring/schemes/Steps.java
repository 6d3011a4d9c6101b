package org.polyring.schemes;

import java.lang.ref.SoftReference;
import java.math.BigInteger;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ConcurrentLinkedDeque;
import org.polyring.NttPoly;
import org.polyring.Ring;
import org.polyring.rns.KeySwitch;
import org.polyring.rns.Rescale;
import org.polyring.rns.SwitchingKey;
import org.polyring.schemes.Ciphertext.Shape;
import org.polyring.schemes.internal.Bits;
import org.polyring.schemes.internal.Checks;
import org.polyring.schemes.internal.Fingerprints;

/**
 * The explicit steps below an {@link Evaluator}. None relinearizes, rescales or aligns unless its
 * name says so.
 *
 * <p>Each writes its last argument, out, and returns it. Out may be an operand; it takes the shape
 * of the result, and keeps its memory for the next. A refused call leaves it as it was. A step whose
 * result might not decrypt throws a {@link NoiseException}. Immutable and thread-safe.
 *
 * @param <C> the ciphertexts
 */
public abstract class Steps<C extends Ciphertext> {
  private final RlweParameters parameters;
  final EvaluationKeys keys;

  /** Buffers for what lies between the parts of a fused step. A thread owns one while it works. */
  private final Deque<SoftReference<C>> spares = new ConcurrentLinkedDeque<>();

  /** For the schemes of this module. */
  protected Steps(RlweParameters parameters, EvaluationKeys keys) {
    parameters.requireOwn("the set of evaluation keys", keys.parameters());
    this.parameters = parameters;
    this.keys = keys;
  }

  /** The parameters. */
  public RlweParameters parameters() {
    return parameters;
  }

  /** An empty ciphertext to write into. It takes no memory until then. */
  public abstract C newCiphertext();

  /**
   * Gives out the secret of another ciphertext and this shape, so that the caller can fill its
   * polynomials. The limbs that it had keep their values. The caller answers for the estimate.
   */
  public final C reshape(C like, int size, int level, double scale, NoiseEstimate noise, C out) {
    parameters.requireScale(scale);
    write(new Shape(shape(like).fingerprint(), size, level, scale, noise), out);
    return out;
  }

  /** (m, 0), which hides nothing, and combines with the ciphertexts of any secret. */
  public final C trivial(Plaintext plaintext, int level, double scale, C out) {
    parameters.requireScale(scale);
    Plaintext.Operand term = own(plaintext).term(parameters.requireLevel(level), scale);
    List<NttPoly> result = write(new Shape(Fingerprints.NONE, 2, level, scale, term.noise()), out);
    term.polynomial().copyTo(result.get(0));
    result.get(1).wipe();
    return out;
  }

  /** a. */
  public final C copy(C a, C out) {
    return map(a, shape(a), NttPoly::copyTo, out);
  }

  /** -a. */
  public final C negate(C a, C out) {
    return map(a, shape(a), NttPoly::negate, out);
  }

  /** a + b, which have one level and one scale. */
  public final C add(C a, C b, C out) {
    Tuples.add(a.polynomials(), b.polynomials(), write(sum(a, b), out));
    return out;
  }

  /** a - b, which have one level and one scale. */
  public final C subtract(C a, C b, C out) {
    Tuples.subtract(a.polynomials(), b.polynomials(), write(sum(a, b), out));
    return out;
  }

  /** a + b, where b is encoded at the level and scale of a. */
  public final C add(C a, Plaintext b, C out) {
    Plaintext.Operand term = own(b).term(shape(a).level(), a.scale());
    return onBody(a, a.noise().plus(term.noise()), (x, y) -> x.add(term.polynomial(), y), out);
  }

  /** a - b, where b is encoded at the level and scale of a. */
  public final C subtract(C a, Plaintext b, C out) {
    Plaintext.Operand term = own(b).term(shape(a).level(), a.scale());
    return onBody(a, a.noise().plus(term.noise()), (x, y) -> x.subtract(term.polynomial(), y), out);
  }

  /** a·b, where b is encoded at the given scale, by which that of a is multiplied. */
  public final C multiply(C a, Plaintext b, double scale, C out) {
    parameters.requireScale(scale);
    Plaintext.Operand factor = own(b).factor(shape(a).level(), scale);
    Shape result = relabelled(a, productScale(a.scale(), scale), a.noise().times(factor.noise()));
    return map(a, result, (x, y) -> x.multiply(factor.polynomial(), y), out);
  }

  /** a·k at the same scale. */
  public final C multiply(C a, long k, C out) {
    return multiply(a, BigInteger.valueOf(k), out);
  }

  /** a·k at the same scale. */
  public final C multiply(C a, BigInteger k, C out) {
    return multiply(a, k, shape(a).scale(), a.noise().shift(Bits.of(k)), out);
  }

  /** Multiplies the phase by k, and labels the result with this scale and noise. */
  protected final C multiply(C a, BigInteger k, double scale, NoiseEstimate noise, C out) {
    return map(a, relabelled(a, scale, noise), (x, y) -> x.multiply(k, y), out);
  }

  /** Adds k to the phase, and labels the result with this noise. */
  protected final C add(C a, BigInteger k, NoiseEstimate noise, C out) {
    return onBody(a, noise, (x, y) -> x.add(k, y), out);
  }

  /** a·X^k, which adds no noise. */
  public final C multiplyByMonomial(C a, long k, C out) {
    return map(a, shape(a), (x, y) -> x.multiplyByMonomial(k, y), out);
  }

  /** a·b at one level, with a.size() + b.size() - 1 polynomials. */
  public final C multiply(C a, C b, C out) {
    if (out != a && out != b) {
      tensor(a.polynomials(), b.polynomials(), write(product(a, b), out));
      return out;
    }
    C spare = borrow();
    copy(multiply(a, b, spare), out);
    giveBack(spare);
    return out;
  }

  /** From three polynomials to two. Two stay as they are. */
  public final C relinearize(C a, C out) {
    if (shape(a).size() == 2) {
      return copy(a, out);
    }
    List<NttPoly> x = a.polynomials();
    Shape result = relinearized(a);
    SwitchingKey key = keys.relinearizationKey(a.level());
    plan(a).applyAdd(x.get(2), key, x.subList(0, 2), write(result, out));
    return out;
  }

  /** Divides by the last prime, and drops it: CKKS's rescale, and BGV's and BFV's modulus switch. */
  public final C rescale(C a, C out) {
    Shape result = divided(shape(a));
    Rescale rescale = parameters.chain().rescale(a.level() + 1);
    return map(a, result, rescale::apply, out);
  }

  /** {@link #relinearize} and then {@link #rescale}, in one division. */
  public final C relinearizeAndRescale(C a, C out) {
    if (shape(a).size() == 2) {
      return rescale(a, out);
    }
    List<NttPoly> x = a.polynomials();
    Shape result = divided(relinearized(a));
    SwitchingKey key = keys.relinearizationKey(a.level());
    plan(a).applyAddAndRescale(x.get(2), key, x.subList(0, 2), write(result, out));
    return out;
  }

  /** a·b, relinearized. */
  public final C multiplyAndRelinearize(C a, C b, C out) {
    C spare = borrow();
    relinearize(multiply(a, b, spare), out);
    giveBack(spare);
    return out;
  }

  /** a·b, relinearized and rescaled. */
  public final C multiplyAndRescale(C a, C b, C out) {
    C spare = borrow();
    relinearizeAndRescale(multiply(a, b, spare), out);
    giveBack(spare);
    return out;
  }

  /** The same message and scale at a level no higher. It drops primes; only BFV must divide. */
  public C dropToLevel(C a, int level, C out) {
    Ring ring = parameters.ring(Checks.range("level", level, 0, shape(a).level()));
    Shape result = new Shape(a.fingerprint(), a.size(), level, a.scale(), a.noise());
    return map(a, result, (x, y) -> x.restrict(ring).copyTo(y), out);
  }

  /** Rotates left: slot i takes slot i + step. It uses the key of exactly this step, modulo N/2. */
  public final C rotate(C a, int step, C out) {
    return parameters.rotations().element(step) == 1
        ? copy(a, out)
        : switchKey(a, keys.rotationKey(step, shape(a).level()), out);
  }

  /** Conjugates complex slots, and swaps the two rows of integer slots. */
  public final C conjugate(C a, C out) {
    return automorphism(a, parameters.rotations().conjugation(), out);
  }

  /** Substitutes X^g for X in the message, for an odd g. */
  public final C automorphism(C a, int g, C out) {
    return Math.floorMod(g, 2 * parameters.degree()) == 1
        ? copy(a, out)
        : switchKey(a, keys.galoisKey(g, shape(a).level()), out);
  }

  /**
   * Rotates by each step, into as many different ciphertexts. They share one decomposition (Halevi
   * and Shoup, "Faster homomorphic linear transformations in HElib", 2018).
   */
  public final List<C> rotate(C a, int[] steps, List<C> out) {
    Checks.range("the length of out", out.size(), steps.length, steps.length);
    Checks.range(
        "the number of different ciphertexts in out",
        (int) out.stream().distinct().count(),
        steps.length,
        steps.length);
    Shape result = checked(switched(a));
    SwitchingKey[] found = new SwitchingKey[steps.length];
    for (int i = 0; i < steps.length; i++) {
      parameters.requireOwn("out", out.get(i).parameters());
      if (parameters.rotations().element(steps[i]) != 1) {
        found[i] = keys.rotationKey(steps[i], a.level());
      }
    }
    KeySwitch plan = plan(a);
    C source = copy(a, borrow());
    List<NttPoly> digits = plan.decompose(source.polynomials().get(1));
    List<NttPoly> sums =
        List.of(plan.extendedRing().zeroNtt(), plan.extendedRing().zeroNtt());
    for (int i = 0; i < steps.length; i++) {
      if (found[i] == null) {
        copy(source, out.get(i));
        continue;
      }
      List<NttPoly> y = out.get(i).reshape(result);
      plan.multiply(digits, found[i], sums);
      source.polynomials().get(0).automorphism(found[i].galoisElement(), y.get(0));
      y.get(0).add(plan.modDown().apply(sums.get(0), y.get(1)), y.get(0));
      plan.modDown().apply(sums.get(1), y.get(1));
    }
    giveBack(source);
    return out;
  }

  private C switchKey(C a, SwitchingKey key, C out) {
    List<NttPoly> x = a.polynomials();
    Shape result = switched(a);
    KeySwitch plan = plan(a);
    plan.automorphism(x.get(0), x.get(1), key, write(result, out));
    return out;
  }

  /** The noise that an encrypted message brings, whatever it is: a tighter one would reveal it. */
  protected abstract NoiseEstimate messageNoise(double scale);

  /** The noise of a product of two ciphertexts. */
  protected abstract NoiseEstimate productNoise(C a, C b);

  /** The scale of a product. */
  protected abstract double productScale(double a, double b);

  /** The scale after a rescale from this level. */
  protected abstract double dividedScale(double scale, int level);

  /** Whether ciphertexts of these scales can be added. */
  protected boolean isSameScale(double a, double b) {
    return a == b;
  }

  /** Returns the estimate for a result to carry, or throws if it might not decrypt. */
  protected abstract NoiseEstimate checkNoise(NoiseEstimate noise, int level, double scale);

  /** Throws if flooding leaves noise that {@link #checkNoise} allows, but that drowns the values. */
  protected void checkFlooded(NoiseEstimate noise, double scale) {}

  /** Writes the product of two polynomials in s. No entry of out is an operand. */
  protected void tensor(List<NttPoly> a, List<NttPoly> b, List<NttPoly> out) {
    Tuples.multiply(a, b, out);
  }

  private interface Unary {
    void apply(NttPoly x, NttPoly out);
  }

  private C map(C a, Shape result, Unary operation, C out) {
    List<NttPoly> x = a.polynomials();
    List<NttPoly> y = write(result, out);
    for (int i = 0; i < x.size(); i++) {
      operation.apply(x.get(i), y.get(i));
    }
    return out;
  }

  /** Applies an operation to c0 alone. */
  private C onBody(C a, NoiseEstimate noise, Unary operation, C out) {
    List<NttPoly> x = a.polynomials();
    List<NttPoly> y = write(shape(a).withNoise(noise), out);
    operation.apply(x.get(0), y.get(0));
    for (int i = 1; i < x.size() && out != a; i++) {
      x.get(i).copyTo(y.get(i));
    }
    return out;
  }

  private Shape relabelled(C a, double scale, NoiseEstimate noise) {
    return new Shape(shape(a).fingerprint(), a.size(), a.level(), scale, noise);
  }

  private Shape sum(C a, C b) {
    long fingerprint = common(a, b);
    if (!isSameScale(a.scale(), b.scale())) {
      throw new IllegalArgumentException(
          "the scales %s and %s differ; the evaluator aligns them".formatted(a.scale(), b.scale()));
    }
    int size = Math.max(a.size(), b.size());
    return new Shape(fingerprint, size, a.level(), a.scale(), a.noise().plus(b.noise()));
  }

  private Shape product(C a, C b) {
    long fingerprint = common(a, b);
    double scale = productScale(a.scale(), b.scale());
    return new Shape(fingerprint, a.size() + b.size() - 1, a.level(), scale, productNoise(a, b));
  }

  private long common(C a, C b) {
    long fingerprint = Fingerprints.common(shape(a).fingerprint(), shape(b).fingerprint());
    if (a.level() != b.level()) {
      throw new IllegalArgumentException(
          "the levels %d and %d differ; drop one, or let the evaluator align them"
              .formatted(a.level(), b.level()));
    }
    return fingerprint;
  }

  private Shape relinearized(C a) {
    return switched(a, 3, parameters.relinearizationNoise(a.level()));
  }

  private Shape switched(C a) {
    return switched(a, 2, parameters.keySwitchNoise(shape(a).level()));
  }

  private Shape switched(C a, int size, NoiseEstimate added) {
    if (a.size() != size) {
      throw new IllegalArgumentException(
          "the ciphertext has %d polynomials, but this step takes %d; relinearize sooner"
              .formatted(a.size(), size));
    }
    long fingerprint = Fingerprints.common(a.fingerprint(), keys.fingerprint());
    return new Shape(fingerprint, 2, a.level(), a.scale(), a.noise().plusIndependent(added));
  }

  private Shape divided(Shape a) {
    if (a.level() == 0) {
      throw new NoiseException("no level is left to rescale by; raise the depth");
    }
    NoiseEstimate noise = a.noise()
        .shift(-Bits.of((double) parameters.prime(a.level())))
        .plusIndependent(parameters.noiseModel().rounding(a.size()));
    double scale = dividedScale(a.scale(), a.level());
    return new Shape(a.fingerprint(), a.size(), a.level() - 1, scale, noise);
  }

  final Shape checked(Shape shape) {
    Checks.range("the size of the result", shape.size(), 2, Ciphertext.MAX_SIZE);
    return shape.withNoise(checkNoise(shape.noise(), shape.level(), shape.scale()));
  }

  /** The last check of a step: after it, out has the shape of the result. */
  private List<NttPoly> write(Shape result, C out) {
    parameters.requireOwn("out", out.parameters());
    return out.reshape(checked(result));
  }

  final Shape shape(C a) {
    parameters.requireOwn("the ciphertext", a.parameters());
    return a.shape();
  }

  private Plaintext own(Plaintext plaintext) {
    parameters.requireOwn("the plaintext", plaintext.parameters);
    return plaintext;
  }

  private KeySwitch plan(C a) {
    return parameters.keySwitch(a.level());
  }

  final C borrow() {
    SoftReference<C> reference = spares.pollFirst();
    C spare = reference == null ? null : reference.get();
    return spare == null ? newCiphertext() : spare;
  }

  final void giveBack(C spare) {
    spares.addFirst(new SoftReference<>(spare));
  }
}
