package org.polyring.schemes;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * Computes on ciphertexts, slot by slot. It relinearizes, rescales, and aligns levels and scales by
 * itself; {@link #steps} leaves that to the caller.
 *
 * <p>Every call returns a new ciphertext. One whose result might not decrypt throws a {@link
 * NoiseException}. An evaluator holds no secret, and is immutable and thread-safe.
 *
 * @param <C> the ciphertexts
 * @param <V> the arrays of values, which fill the first slots and leave the others zero
 */
public abstract class Evaluator<C extends Ciphertext, V> {
  /** The two operands of a sum or a product. */
  protected record Operands<C>(C a, C b) {
    /** Pairs them. */
    public Operands {}
  }

  private final Scheme<C, V> scheme;
  private final Steps<C> steps;

  /** For the schemes of this module. */
  protected Evaluator(Scheme<C, V> scheme, Steps<C> steps) {
    this.scheme = scheme;
    this.steps = steps;
  }

  /** The parameters. */
  public RlweParameters parameters() {
    return steps.parameters();
  }

  /** The keys. */
  public final EvaluationKeys keys() {
    return steps.keys;
  }

  /** The explicit steps, with the same keys. */
  public Steps<C> steps() {
    return steps;
  }

  /** a + b. */
  public final C add(C a, C b) {
    Operands<C> aligned = alignTerms(own(a), own(b));
    return steps.add(aligned.a, aligned.b, result(aligned, a, b));
  }

  /** a + b. */
  public final C add(C a, V b) {
    return add(a, scheme.encode(b));
  }

  /** a + b. */
  public final C add(C a, Plaintext b) {
    return steps.add(a, scheme.admit(b), steps.newCiphertext());
  }

  /** a - b. */
  public final C subtract(C a, C b) {
    Operands<C> aligned = alignTerms(own(a), own(b));
    return steps.subtract(aligned.a, aligned.b, result(aligned, a, b));
  }

  /** a - b. */
  public final C subtract(C a, V b) {
    return subtract(a, scheme.encode(b));
  }

  /** a - b. */
  public final C subtract(C a, Plaintext b) {
    return steps.subtract(a, scheme.admit(b), steps.newCiphertext());
  }

  /** -a. */
  public final C negate(C a) {
    return steps.negate(a, steps.newCiphertext());
  }

  /** a·b, with the key of {@link KeyRequest#multiplication}. */
  public abstract C multiply(C a, C b);

  /** a·b. */
  public final C multiply(C a, V b) {
    return multiply(a, scheme.encode(b));
  }

  /** a·b. */
  public abstract C multiply(C a, Plaintext b);

  /**
   * Rotates left: slot i takes slot i + step, cyclically. BGV and BFV rotate each half of the slots
   * on its own. It needs the key of {@link KeyRequest#rotations}.
   */
  public final C rotate(C a, int step) {
    return steps.rotate(a, keyedStep(step, own(a).level()), steps.newCiphertext());
  }

  /** Rotates by each step, in much less time than one call for each. */
  public final List<C> rotate(C a, int[] steps) {
    int level = own(a).level();
    int[] keyed = Arrays.stream(steps).map(step -> keyedStep(step, level)).toArray();
    List<C> out = Stream.generate(this.steps::newCiphertext).limit(steps.length).toList();
    return this.steps.rotate(a, keyed, out);
  }

  /** With fewer slots than the ring has, several steps move them alike. Any with a key will do. */
  private int keyedStep(int step, int level) {
    int row = parameters().rowLength();
    if (step % row == 0) {
      return 0;
    }
    for (int keyed : keys().rotationSteps()) {
      if ((keyed - step) % row == 0 && keys().has(parameters().rotations().element(keyed), level)) {
        return keyed;
      }
    }
    return step;
  }

  /** Conjugates in CKKS, and swaps the halves in BGV and BFV. See {@link KeyRequest#conjugation}. */
  public final C conjugate(C a) {
    return steps.conjugate(a, steps.newCiphertext());
  }

  /**
   * The sum of all slots, in every slot. It needs {@link KeyRequest#sums()}. In CKKS, set a magnitude
   * bound that covers the sum: at the last level a larger one can wrap unseen.
   */
  public final C sumSlots(C a) {
    return sumSlots(a, parameters().slotCount());
  }

  /**
   * In slot i, the sum of the slots from i to i + width - 1, which wrap as in {@link #rotate}. The
   * width is a power of two. It needs {@link KeyRequest#sums(int)}.
   */
  public final C sumSlots(C a, int width) {
    int[] elements = parameters().sumElements(width).toArray();
    C sum = steps.copy(a, steps.newCiphertext());
    C moved = steps.borrow();
    for (int i = 0; i < elements.length; i++) {
      if (1 << i < parameters().rowLength()) {
        steps.rotate(sum, keyedStep(1 << i, a.level()), moved);
      } else {
        steps.conjugate(sum, moved);
      }
      steps.add(sum, moved, sum);
    }
    steps.giveBack(moved);
    return sum;
  }

  /** The sum of a·b over all slots, in every slot. */
  public final C innerProduct(C a, C b) {
    return sumSlots(multiply(a, b));
  }

  /** The sum of a·b over all slots, in every slot. */
  public final C innerProduct(C a, V b) {
    return sumSlots(multiply(a, b));
  }

  /** The same values at a level no higher, where they take fewer bytes and less time. */
  public abstract C toLevel(C a, int level);

  /**
   * Adds a fresh encryption of zero, so that even a product with zero looks like any other
   * ciphertext. The owner of the secret key can still study the noise; {@link #flood} hides that.
   */
  public final C rerandomize(C a, PublicKey key) {
    return new Flooding<>(steps).rerandomize(a, key);
  }

  /**
   * Rerandomizes, and drowns the noise in a Gaussian whose deviation is 2^floodingBits times the
   * bound on it. The {@link Ciphertext#noise estimate} stays public. In CKKS it costs as many bits
   * of precision.
   */
  public final C flood(C a, PublicKey key, int floodingBits) {
    return new Flooding<>(steps).flood(rerandomize(a, key), floodingBits);
  }

  /** The operands of a sum at one level and one scale. Each is the one given, or a new one. */
  protected abstract Operands<C> alignTerms(C a, C b);

  /** Returns a ciphertext, unless it is empty or of other parameters. */
  protected final C own(C a) {
    steps.shape(a);
    return a;
  }

  /** Where to write: into an operand that the alignment has made, if it made one. */
  private C result(Operands<C> aligned, C a, C b) {
    if (aligned.a != a) {
      return aligned.a;
    }
    return aligned.b != b ? aligned.b : steps.newCiphertext();
  }
}
