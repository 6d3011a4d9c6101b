package org.polyring.schemes.internal.plain;

import org.polyring.NttPoly;
import org.polyring.Poly;
import org.polyring.schemes.Plaintext;
import org.polyring.schemes.RlweParameters;
import org.polyring.schemes.internal.Latest;
import org.polyring.schemes.internal.rules.Operand;

/** A plaintext of any scheme. It keeps its last encoding as a term, and its last as a factor. */
public abstract class Plain implements Plaintext {
  private record Use(int level, double scale) {}

  private final RlweParameters parameters;
  private final Latest<Use, NttPoly> terms = new Latest<>();
  private final Latest<Use, NttPoly> factors = new Latest<>();

  Plain(RlweParameters parameters) {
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

  /** Refuses values that are too large to be an input. */
  public abstract void requireInput();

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

  static void requireSlots(int values, int slots) {
    if (values > slots) {
      throw new IllegalArgumentException(
          "%d values do not fit %d slots; raise slots in the parameters".formatted(values, slots));
    }
  }
}
