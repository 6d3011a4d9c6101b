package org.polyring.schemes.internal.base;

import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.polyring.NttPoly;
import org.polyring.schemes.Ciphertext;
import org.polyring.schemes.NoiseEstimate;
import org.polyring.schemes.Range;
import org.polyring.schemes.internal.algebra.Value;
import org.polyring.schemes.internal.keys.Storable;

/** A user's ciphertext: a variable that holds one {@link Value}, whose body is its own. */
@SuppressWarnings("serial") // No field is written.
public abstract class Cell<P extends BaseParameters> extends Storable implements Ciphertext {
  private final P parameters;
  private @Nullable Value value;

  /** What c1 was expanded from, if the secret key has just made it. */
  private byte @Nullable [] seed;

  protected Cell(P parameters) {
    this.parameters = parameters;
  }

  public final Value value() {
    if (value == null) {
      throw new IllegalArgumentException("the ciphertext is empty: no step has written into it");
    }
    return value;
  }

  /** Takes a value, and returns the one that it held. */
  final @Nullable Value replace(Value next, byte @Nullable [] nextSeed) {
    Value old = value;
    value = next;
    seed = nextSeed;
    return old;
  }

  final boolean isEmpty() {
    return value == null;
  }

  @Override
  public final P parameters() {
    return parameters;
  }

  @Override
  public final long fingerprint() {
    return value().shape().key();
  }

  @Override
  public final int level() {
    return value().level();
  }

  @Override
  public final int size() {
    return value().size();
  }

  @Override
  public final double scale() {
    return value().scale();
  }

  @Override
  public final NoiseEstimate noise() {
    return value().noise();
  }

  @Override
  public final Range range() {
    return value().shape().range();
  }

  @Override
  public final int length() {
    return value().slots().length();
  }

  @Override
  public final List<NttPoly> polynomials() {
    if (value == null) {
      return List.of();
    }
    if (value.origin() != null) {
      // The user may write to them, and the total that they came from would not follow.
      value = new Value(value.shape(), value.body());
    }
    return value.body().lend(parameters.ring(level()));
  }

  @Override
  public final void writeTo(OutputStream out) throws IOException {
    CiphertextFormat.write(new CiphertextFormat.Stored(value(), seed), parameters, out);
  }

  /** Names the level and the secret, and never shows a coefficient. */
  @Override
  public final String toString() {
    return isEmpty()
        ? "empty ciphertext"
        : "ciphertext at level %d, of size %d, for secret key %016x"
            .formatted(level(), size(), fingerprint());
  }
}
