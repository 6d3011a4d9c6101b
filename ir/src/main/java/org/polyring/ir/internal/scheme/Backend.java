package org.polyring.ir.internal.scheme;

import static java.util.Objects.requireNonNull;

import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;
import org.polyring.ir.internal.model.Cells;
import org.polyring.ir.internal.model.ScalarType;
import org.polyring.schemes.Accelerator;
import org.polyring.schemes.Ciphertext;
import org.polyring.schemes.DryRun;
import org.polyring.schemes.EvaluationKeys;
import org.polyring.schemes.Evaluator;
import org.polyring.schemes.KeyRequest;
import org.polyring.schemes.Plaintext;
import org.polyring.schemes.RlweParameters;
import org.polyring.schemes.Scheme;
import org.polyring.schemes.Steps;

/**
 * HEIR's ops, on the explicit steps of one scheme. Immutable and thread-safe.
 *
 * <p>Levels and scales are those that the ciphertexts carry. The ones in the types are nominal: a
 * scale is rounded or not filled in, and a level may be higher than the true one.
 */
public abstract class Backend<C extends Ciphertext, V> implements Machine {
  final Steps<C> steps;
  private final Scheme<C, V> scheme;
  private final Class<C> kind;
  private final EvaluationKeys keys;

  /** Present if the evaluator is this dry run's, which then encrypts and decrypts too. */
  final @Nullable DryRun<C, V> dry;

  Backend(
      Scheme<C, V> scheme, Evaluator<C, V> evaluator, Class<C> kind, @Nullable DryRun<C, V> dry) {
    this.dry = dry;
    this.scheme = scheme;
    this.steps = evaluator.steps();
    this.keys = evaluator.keys();
    this.kind = kind;
  }

  /** Returns the same ops with keys, on a device or else on the processor. */
  public abstract Backend<C, V> withKeys(
      EvaluationKeys evaluationKeys, @Nullable Accelerator device);

  /** Returns the same ops in a new dry run, which needs no keys. */
  public abstract Backend<C, V> inTheClear();

  /** Returns the same ops for a run whose ciphertexts nobody sees, so that ranges may follow the values. */
  public Backend<C, V> unseen() {
    return this;
  }

  /** Returns the keys that the steps of a dry run have asked for. */
  public final KeyRequest keysUsed() {
    return requireNonNull(dry).keyRequest();
  }

  /** Returns the type of a slot, for values that no client function encodes. */
  public abstract ScalarType slotType();

  /** Copies a run of numbers. */
  public abstract Message message(Cells numbers, int from, int length, boolean coefficients);

  public abstract Matrix matrix(int[] indices, List<Message> diagonals);

  abstract Plaintext encode(Message message);

  /** Encodes a message to be encrypted, with the range that its ciphertext will show. */
  abstract Plaintext encodeInput(Message message, int level, double scale);

  /** Returns the exact scale of a fresh ciphertext. */
  abstract double freshScale(int level, BigInteger nominal);

  /** Returns the exact scale at which to encode a factor of a ciphertext. */
  abstract double factorScale(C a, BigInteger nominal);

  public final Scheme<C, V> scheme() {
    return scheme;
  }

  public final RlweParameters parameters() {
    return scheme.parameters();
  }

  /** Returns the threads that help the calling one. */
  final Optional<Executor> executor() {
    return parameters().ring(0).executor();
  }

  public final Ciphertext newCiphertext() {
    return steps.newCiphertext();
  }

  final C own(Ciphertext a) {
    if (!kind.isInstance(a)) {
      throw new IllegalArgumentException(
          "the ciphertext belongs to another scheme than the program's");
    }
    return kind.cast(a);
  }

  /** Returns the number of slots that a rotation cycles through. */
  public int rowLength() {
    return parameters().degree() / 2;
  }

  /** Returns the length at which a diagonal repeats within a row. */
  final int period(Message diagonal) {
    return Integer.bitCount(diagonal.length()) == 1 ? diagonal.length() : rowLength();
  }

  /** Reduces the amount of a rotation. */
  public final int step(BigInteger amount) {
    return amount.intValue() & (rowLength() - 1);
  }

  @Override
  public final Ciphertext encrypt(Message message, int level, BigInteger nominal, Key key) {
    double scale = freshScale(level, nominal);
    Plaintext plaintext = encodeInput(message, level, scale);
    return dry == null
        ? key.encrypt(scheme, plaintext, level, scale)
        : dry.encrypt(plaintext, level, scale);
  }

  @Override
  public final Ciphertext trivial(Message message, int level, BigInteger scale, Ciphertext out) {
    return steps.trivial(
        message.plaintext(this::encode), level, freshScale(level, scale), own(out));
  }

  @Override
  public final Ciphertext add(Ciphertext a, Ciphertext b, boolean subtracts, Ciphertext out) {
    return subtracts
        ? steps.alignAndSubtract(own(a), own(b), own(out))
        : steps.alignAndAdd(own(a), own(b), own(out));
  }

  @Override
  public final Ciphertext add(Ciphertext a, Message b, boolean subtracts, Ciphertext out) {
    Plaintext term = b.plaintext(this::encode);
    return subtracts ? steps.subtract(own(a), term, own(out)) : steps.add(own(a), term, own(out));
  }

  @Override
  public final Ciphertext negate(Ciphertext a, Ciphertext out) {
    return steps.negate(own(a), own(out));
  }

  @Override
  public final Ciphertext multiply(Ciphertext a, Ciphertext b, Ciphertext out) {
    return steps.multiply(atMost(own(a), b.level()), atMost(own(b), a.level()), own(out));
  }

  @Override
  public Ciphertext multiply(Ciphertext a, Message b, BigInteger scale, Ciphertext out) {
    return steps.multiply(own(a), b.plaintext(this::encode), factorScale(own(a), scale), own(out));
  }

  @Override
  public final Ciphertext relinearize(Ciphertext a, Ciphertext out) {
    return steps.relinearize(own(a), own(out));
  }

  @Override
  public final Ciphertext rotate(Ciphertext a, int step, Ciphertext out) {
    return dry == null ? rotateByAny(a, step, out) : steps.rotate(own(a), step, own(out));
  }

  @Override
  public final Ciphertext rotateByAny(Ciphertext a, int step, Ciphertext out) {
    if (Integer.bitCount(step) <= 1 || keys.covers(KeyRequest.rotations(step).atLevel(a.level()))) {
      return steps.rotate(own(a), step, own(out));
    }
    int lowest = Integer.lowestOneBit(step);
    return rotateByAny(steps.rotate(own(a), lowest, own(out)), step - lowest, out);
  }

  @Override
  public final Ciphertext swapRows(Ciphertext a, Ciphertext out) {
    return steps.conjugate(own(a), own(out));
  }

  @Override
  public Ciphertext rescale(Ciphertext a, boolean scaled, Ciphertext out) {
    return steps.rescale(own(a), own(out));
  }

  @Override
  public Ciphertext reduce(Ciphertext a, int level, Ciphertext out) {
    return steps.dropToLevel(own(a), Math.min(level, a.level()), own(out));
  }

  /** Returns the ciphertext itself, or if it is above a level a new one at that level. */
  public final Ciphertext lowered(Ciphertext a, int level) {
    return atMost(own(a), level);
  }

  final C atMost(C a, int level) {
    return a.level() <= level ? a : own(reduce(a, level, steps.newCiphertext()));
  }
}
