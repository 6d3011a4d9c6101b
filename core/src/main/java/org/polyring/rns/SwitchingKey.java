package org.polyring.rns;

import java.io.IOException;
import java.io.InputStream;
import java.io.InvalidObjectException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.Serial;
import java.io.Serializable;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.polyring.ByteFormat;
import org.polyring.NttPoly;
import org.polyring.Poly;
import org.polyring.Ring;
import org.polyring.internal.Limits;
import org.polyring.internal.format.Envelope;
import org.polyring.internal.format.Sections;
import org.polyring.sampling.Distribution;
import org.polyring.sampling.Sampler;

/**
 * A key for {@link KeySwitch} that knows its plan and its automorphism x to x^g.
 *
 * <p>It has a row (b, a) for each digit, with {@code b + a*s = gadget * s' + noise}. With it, the
 * plan takes x to an encryption of {@code x(X^g) * s'} under s. A key made with the plan of one
 * level holds only that level's limbs, and serves it and those below. Any other plan refuses it.
 *
 * <p>Where the masks a come from a seed, only the seed is stored in their place. Immutable and
 * thread-safe.
 */
@SuppressWarnings("serial") // No field is written: SerialKey stands in.
public final class SwitchingKey implements Serializable {
  @Serial
  private static final long serialVersionUID = 1;

  private static final int SEED_BYTES = 32;

  final KeyShape shape;
  /** The rows with x^(1/g) applied, so that a product permutes two sums and not every digit. */
  final List<List<NttPoly>> stored;

  private final int g;
  private final byte @Nullable [] seed;

  /** Takes over the polynomials. */
  private SwitchingKey(
      KeyShape shape, long g, byte @Nullable [] seed, List<NttPoly> bodies, List<NttPoly> masks) {
    int period = 2 * shape.ring.degree();
    this.shape = shape;
    this.g = Math.floorMod(KeySwitch.requireOdd(g), period);
    this.seed = seed;
    this.stored = IntStream.range(0, bodies.size())
        .mapToObj(i -> List.of(bodies.get(i), masks.get(i)))
        .toList();
    if (this.g != 1) {
      long inverse =
          BigInteger.valueOf(g).modInverse(BigInteger.valueOf(period)).longValue();
      stored.forEach(row -> row.forEach(entry -> entry.automorphism(inverse, entry)));
    }
  }

  /**
   * A fresh, seeded key from one secret to another, such as from s^2 to s. Both have at least the
   * limbs of the plan's extended ring. A {@link KeySwitch#preserving} plan multiplies the noise by t.
   */
  public static SwitchingKey generate(
      KeySwitch plan, NttPoly from, NttPoly to, Sampler sampler, Distribution noise) {
    return generate(plan, 1, from.restrict(plan.extendedRing()), to, sampler, noise);
  }

  /** A fresh, seeded key for x to x^g: from s(X^g) to the secret s. */
  public static SwitchingKey generateGalois(
      KeySwitch plan, NttPoly secret, long g, Sampler sampler, Distribution noise) {
    NttPoly from = secret.restrict(plan.extendedRing()).automorphism(KeySwitch.requireOdd(g));
    try {
      return generate(plan, g, from, secret, sampler, noise);
    } finally {
      from.wipe();
    }
  }

  private static SwitchingKey generate(
      KeySwitch plan, long g, NttPoly from, NttPoly to, Sampler sampler, Distribution noise) {
    Ring ring = plan.extendedRing();
    NttPoly secret = to.restrict(ring);
    byte[] seed = sampler.nextSeed();
    List<NttPoly> masks = masks(plan, seed), bodies = new ArrayList<>();
    Poly error = ring.zero();
    for (BigInteger weight : plan.gadget()) {
      NttPoly body = sampler.sample(noise, error).toNtt();
      if (!plan.shape.t.equals(BigInteger.ONE)) {
        body.multiply(plan.shape.t, body);
      }
      from.multiplyAdd(weight, body, body);
      bodies.add(masks.get(bodies.size()).multiplySubtract(secret, body, body));
    }
    error.wipe();
    return new SwitchingKey(plan.shape, g, seed, bodies, masks);
  }

  /**
   * A copy of rows (b, a) as a key, one for each of the plan's digits. The caller vouches that they
   * were made with its gadget.
   *
   * @param g odd; 1 for no automorphism
   */
  public static SwitchingKey of(KeySwitch plan, long g, List<List<NttPoly>> rows) {
    rows.forEach(row -> Bases.requireSize(row, 2, "each row of the key"));
    return new SwitchingKey(
        plan.shape,
        g,
        null,
        copies(plan, rows.stream().map(row -> row.get(0)).toList()),
        copies(plan, rows.stream().map(row -> row.get(1)).toList()));
  }

  /** As {@link #of}, with copies of these bodies b, and the {@link #masks} of a seed. */
  public static SwitchingKey seeded(KeySwitch plan, long g, byte[] seed, List<NttPoly> bodies) {
    return new SwitchingKey(plan.shape, g, seed.clone(), copies(plan, bodies), masks(plan, seed));
  }

  private static List<NttPoly> copies(KeySwitch plan, List<NttPoly> column) {
    Bases.requireSize(column, plan.digitCount(), "a key for this plan");
    return column.stream()
        .map(entry -> entry.restrict(plan.extendedRing()).copy())
        .toList();
  }

  /** The uniform a of each row, in the plan's extended ring, from a public seed of 32 bytes. */
  public static List<NttPoly> masks(KeySwitch plan, byte[] seed) {
    return masks(plan.shape, seed);
  }

  private static List<NttPoly> masks(KeyShape shape, byte[] seed) {
    Sampler sampler = Sampler.fromSeed(seed);
    return Stream.generate(() -> sampler.uniformNtt(shape.ring))
        .limit(shape.digitCount())
        .toList();
  }

  /** The g of its automorphism, in [1, 2N). */
  public long galoisElement() {
    return g;
  }

  /** The highest level that it serves: its number of limbs, those of P aside. */
  public int limbCount() {
    return shape.limbs();
  }

  /** The memory that it takes. */
  public long bytes() {
    return 2L * stored.size() * shape.ring.limbCount() * shape.ring.degree() * Long.BYTES;
  }

  /** A copy of its rows, as {@link #of} takes them. */
  public List<List<NttPoly>> rows() {
    return stored.stream()
        .map(row -> row.stream().map(entry -> entry.automorphism(g)).toList())
        .toList();
  }

  /** Writes the key as one record of {@link ByteFormat}, a polynomial at a time. */
  public void writeTo(OutputStream out) throws IOException {
    byte[] t = shape.t.toByteArray(), seedBytes = seed == null ? new byte[0] : seed;
    Envelope.SWITCHING_KEY.write(
        out, g, shape.limbsPerDigit << Short.SIZE | shape.specialLimbs, seedBytes.length, t.length);
    Sections.write(
        ByteBuffer.allocate(seedBytes.length + t.length).put(seedBytes).put(t).array(), out);
    ByteFormat.write(shape.ring, out);
    NttPoly entry = shape.ring.zeroNtt();
    for (List<NttPoly> row : stored) {
      for (int c = 0; c < (seed == null ? 2 : 1); c++) {
        ByteFormat.write(g == 1 ? row.get(c) : row.get(c).automorphism(g, entry), out);
      }
    }
  }

  /**
   * Reads a key that was made with this plan or with one of its lower levels. Any other is refused
   * before its rows are read, as is whatever {@link ByteFormat} refuses.
   */
  public static SwitchingKey read(InputStream in, KeySwitch plan) throws IOException {
    return readFor(in, plan.shape);
  }

  private static SwitchingKey readFor(InputStream in, @Nullable KeyShape expected)
      throws IOException {
    int[] fields = Envelope.SWITCHING_KEY.read(in, 4);
    int g = fields[0], seedLength = fields[2], tLength = fields[3];
    if ((seedLength != 0 && seedLength != SEED_BYTES)
        || tLength < 1
        || tLength > Limits.MAX_BITS / Byte.SIZE + 1) {
      throw new IllegalArgumentException(
          "the record's seed has %d bytes and its t has %d, which no key's do"
              .formatted(seedLength, tLength));
    }
    byte[] bytes = Sections.read(in, seedLength + tLength, "the key's seed");
    BigInteger t = new BigInteger(bytes, seedLength, tLength);
    KeyShape shape =
        new KeyShape(ByteFormat.readRing(in), fields[1] & 0xFFFF, fields[1] >>> Short.SIZE, t);
    Sections.requireCanonical(
        g % 2 == 1 && g < 2 * shape.ring.degree() && t.toByteArray().length == tLength,
        "g must be odd and below 2N, and t in its shortest form");
    if (expected != null) {
      expected.requireServes(shape, "the plan", "the record's key");
    }
    Ring ring = shape.ring;
    List<NttPoly> bodies = new ArrayList<>(), masks = new ArrayList<>();
    for (int i = 0; i < shape.digitCount(); i++) {
      // With no plan to bound them, the first rows must arrive before their memory is taken.
      bodies.add(
          expected == null && i == 0
              ? ByteFormat.readNttPoly(in)
              : ByteFormat.readNttPoly(in, ring));
      ring.require(bodies.get(i).ring(), "a row of the record's key");
      if (seedLength == 0) {
        masks.add(ByteFormat.readNttPoly(in, ring));
      }
    }
    byte[] seed = seedLength == 0 ? null : Arrays.copyOf(bytes, seedLength);
    return new SwitchingKey(shape, g, seed, bodies, seed == null ? masks : masks(shape, seed));
  }

  @Override
  public String toString() {
    return "SwitchingKey for g = " + g + " and " + shape;
  }

  @Serial
  private Object writeReplace() {
    return new SerialKey(this);
  }

  @Serial
  private void readObject(ObjectInputStream in) throws InvalidObjectException {
    throw new InvalidObjectException("a key is read only through its record");
  }

  /** What Java serialization writes in place of a key: its record. */
  private static final class SerialKey implements Serializable {
    @Serial
    private static final long serialVersionUID = 1;

    private transient SwitchingKey key;

    SerialKey(SwitchingKey key) {
      this.key = key;
    }

    @Serial
    private void writeObject(ObjectOutputStream out) throws IOException {
      out.defaultWriteObject();
      key.writeTo(out);
    }

    @Serial
    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
      in.defaultReadObject();
      try {
        key = readFor(in, null);
      } catch (IllegalArgumentException e) {
        throw (InvalidObjectException) new InvalidObjectException(e.getMessage()).initCause(e);
      }
    }

    @Serial
    private Object readResolve() {
      return key;
    }
  }
}
