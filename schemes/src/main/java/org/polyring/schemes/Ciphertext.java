package org.polyring.schemes;

import java.io.IOException;
import java.io.InputStream;
import java.io.InvalidObjectException;
import java.io.ObjectInputStream;
import java.io.OutputStream;
import java.io.Serial;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.polyring.ByteFormat;
import org.polyring.NttPoly;
import org.polyring.Ring;
import org.polyring.schemes.internal.Checks;
import org.polyring.schemes.internal.Header;

/**
 * Encrypted slots: polynomials c0, c1, ... whose phase c0 + c1·s + ... holds the message.
 *
 * <p>An {@link Evaluator} never changes a ciphertext, so threads may share one. To {@link Steps} it
 * is also a buffer, which takes the shape of whatever is written into it.
 */
@SuppressWarnings("serial") // No field is written: SerialForm stands in.
public abstract class Ciphertext implements Serializable {
  @Serial
  private static final long serialVersionUID = 1;

  static final int MAX_SIZE = 16;

  /** All that a ciphertext has besides its polynomials. */
  record Shape(long fingerprint, int size, int level, double scale, NoiseEstimate noise) {
    Shape withNoise(NoiseEstimate noise) {
      return new Shape(fingerprint, size, level, scale, noise);
    }
  }

  @SuppressWarnings("ArrayRecordComponent") // Nothing compares these.
  private record Stored(Shape shape, byte @Nullable [] seed) {}

  private final RlweParameters parameters;

  /** The memory, which may have more polynomials and more limbs than are in use. */
  private final List<NttPoly> buffers = new ArrayList<>();

  private List<NttPoly> polynomials = List.of();
  private @Nullable Shape shape;

  /** What c1 was expanded from, if the secret key has just made it. */
  byte @Nullable [] seed;

  /** A ciphertext with nothing in it. */
  protected Ciphertext(RlweParameters parameters) {
    this.parameters = parameters;
  }

  /** The parameters. */
  public RlweParameters parameters() {
    return parameters;
  }

  /** The fingerprint of the secret key that decrypts this, or 0 if any does. */
  public final long fingerprint() {
    return shape().fingerprint;
  }

  /** The number of primes, less one. */
  public final int level() {
    return shape().level;
  }

  /** The number of polynomials: 2, or more after a product that was not relinearized. */
  public final int size() {
    return shape().size;
  }

  /** The factor on the message: real in CKKS, a residue modulo t in BGV, and 1 in BFV. */
  public final double scale() {
    return shape().scale;
  }

  /** The estimate of the noise, which depends on the steps taken and on no secret. */
  public final NoiseEstimate noise() {
    return shape().noise;
  }

  /** The polynomials themselves, valid until a step writes into this. They are not copies. */
  public final List<NttPoly> polynomials() {
    return polynomials;
  }

  final Shape shape() {
    if (shape == null) {
      throw new IllegalArgumentException("the ciphertext is empty: no step has written into it");
    }
    return shape;
  }

  /** Takes a shape, and returns the polynomials to fill. The limbs that it had keep their values. */
  final List<NttPoly> reshape(Shape next) {
    if (shape == null || shape.size != next.size || shape.level != next.level) {
      Ring ring = parameters.ring(next.level);
      NttPoly[] views = new NttPoly[next.size];
      for (int i = 0; i < views.length; i++) {
        views[i] = buffer(i, ring).restrict(ring);
      }
      polynomials = List.of(views);
    }
    shape = next;
    seed = null;
    return polynomials;
  }

  private NttPoly buffer(int i, Ring ring) {
    if (i == buffers.size()) {
      buffers.add(ring.zeroNtt());
    } else if (buffers.get(i).ring().limbCount() < ring.limbCount()) {
      NttPoly old = buffers.set(i, ring.zeroNtt());
      old.copyTo(buffers.get(i).restrict(old.ring()));
    }
    return buffers.get(i);
  }

  /**
   * Writes this ciphertext, and neither flushes nor closes the stream. One that the secret key has
   * just made takes half the bytes, since a seed stands for c1.
   */
  public final void writeTo(OutputStream out) throws IOException {
    Shape stored = shape();
    // The caller may have written into c1 since it was expanded.
    byte[] mask =
        seed != null && Encryption.mask(seed, parameters.ring(level())).equals(polynomials.get(1))
            ? seed
            : new byte[0];
    Header.write(out, Header.Kind.CIPHERTEXT, fields -> {
      fields.putLong(parameters.fingerprint()).putLong(stored.fingerprint);
      fields.put((byte) stored.size).put((byte) stored.level).putDouble(stored.scale);
      fields
          .putDouble(stored.noise.deviationBits())
          .putDouble(stored.noise.peakBits())
          .put(mask);
    });
    for (NttPoly polynomial : mask.length > 0 ? polynomials.subList(0, 1) : polynomials) {
      ByteFormat.write(polynomial, out);
    }
  }

  /** Fills this empty ciphertext from a stream, taking memory as the bytes arrive. */
  final void readFrom(InputStream in) throws IOException {
    Stored stored = Header.read(in, Header.Kind.CIPHERTEXT, this::readHeader);
    Ring ring = parameters.ring(stored.shape.level);
    for (int i = 0; i < stored.shape.size; i++) {
      buffers.add(
          i == 1 && stored.seed != null
              ? Encryption.mask(stored.seed, ring)
              : ByteFormat.readNttPoly(in, ring));
    }
    reshape(stored.shape);
    seed = stored.seed;
  }

  private Stored readHeader(ByteBuffer fields) {
    parameters.requireOwn("the ciphertext", fields);
    Shape stored = new Shape(
        fields.getLong(),
        Checks.range("the size of the ciphertext", fields.get(), 2, MAX_SIZE),
        parameters.requireLevel(fields.get()),
        fields.getDouble(),
        new NoiseEstimate(fields.getDouble(), fields.getDouble()));
    parameters.requireScale(stored.scale);
    boolean seeded = stored.size == 2 && fields.hasRemaining();
    return new Stored(stored, seeded ? Encryption.readSeed(fields) : null);
  }

  /** For Java serialization. */
  @Serial
  protected final Object writeReplace() {
    return new SerialForm(parameters, this);
  }

  @Serial
  private void readObject(ObjectInputStream in) throws InvalidObjectException {
    throw SerialForm.bypassed();
  }

  /** Names the level and the secret, and never shows a coefficient. */
  @Override
  public final String toString() {
    String name = getClass().getSimpleName();
    return shape == null
        ? "empty " + name
        : "%s at level %d, of size %d, for secret key %016x"
            .formatted(name, level(), size(), fingerprint());
  }
}
