package org.polyring.schemes.internal.plain;

import org.jspecify.annotations.Nullable;
import org.polyring.NttPoly;
import org.polyring.Poly;
import org.polyring.schemes.Plaintext;
import org.polyring.schemes.Range;
import org.polyring.schemes.RlweParameters;
import org.polyring.schemes.internal.Latest;
import org.polyring.schemes.internal.rules.Contents;
import org.polyring.schemes.internal.rules.Intervals;
import org.polyring.schemes.internal.rules.Operand;
import org.polyring.schemes.internal.rules.Rules;
import org.polyring.schemes.internal.rules.Slots;

/** A plaintext of any scheme. It keeps its last encoding as a term, and its last as a factor. */
public abstract class Plain implements Plaintext {
  private record Use(int level, double scale) {}

  private final RlweParameters parameters;
  private final Latest<Use, NttPoly> terms = new Latest<>();
  private final Latest<Use, NttPoly> factors = new Latest<>();

  public final Slots slots;

  /** The range that the user has given, which is public. */
  final @Nullable Range declared;

  Plain(RlweParameters parameters, Slots slots, @Nullable Range declared) {
    this.slots = slots;
    this.declared = declared;
    this.parameters = parameters;
  }

  @Override
  public final RlweParameters parameters() {
    return parameters;
  }

  /** What the rules know of this as a term at a scale. */
  public abstract Operand asTerm(double scale);

  /** What the rules know of this as a factor at a scale. */
  public abstract Operand asFactor(double scale);

  /** What the rules know of this once it is encrypted. It refuses values outside their range. */
  public abstract Contents asInput();

  /** What to add to the phase of a ciphertext with this level and scale, as a new polynomial. */
  public abstract Poly encodeTerm(int level, double scale);

  /** What to multiply a ciphertext of this level by, so that its scale grows by this factor. */
  abstract Poly encodeFactor(int level, double scale);

  /** The transform of {@link #encodeTerm}, which the caller must not write. */
  public final NttPoly term(int level, double scale) {
    return terms.get(new Use(level, scale), () -> encodeTerm(level, scale).toNtt());
  }

  /** The transform of {@link #encodeFactor}, which the caller must not write. */
  public final NttPoly factor(int level, double scale) {
    return factors.get(new Use(level, scale), () -> encodeFactor(level, scale).toNtt());
  }

  /** What may be known of an operand whose largest absolute value is this. */
  final Range operandRange(double largest) {
    return declared == null ? Range.within(Intervals.coarse(largest)) : declared;
  }

  static Slots firstSlots(int values, Rules rules) {
    if (values > rules.slotCount()) {
      throw new IllegalArgumentException("%d values do not fit %d slots; %s"
          .formatted(values, rules.slotCount(), rules.slotAdvice(values)));
    }
    return Slots.first(values, rules.slotCount());
  }

  static IllegalArgumentException outside(int index, Range range, String remedy) {
    return new IllegalArgumentException(
        "the value at index %d is outside the range %s; %s".formatted(index, range, remedy));
  }
}
