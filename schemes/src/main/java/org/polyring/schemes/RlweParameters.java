package org.polyring.schemes;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InvalidObjectException;
import java.io.ObjectInputStream;
import java.io.OutputStream;
import java.io.Serial;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.polyring.Poly;
import org.polyring.Ring;
import org.polyring.encoding.Rotations;
import org.polyring.rns.KeySwitch;
import org.polyring.rns.ModulusChain;
import org.polyring.rns.SwitchingKey;
import org.polyring.sampling.Distribution;
import org.polyring.sampling.Sampler;
import org.polyring.schemes.internal.Bits;
import org.polyring.schemes.internal.Checks;
import org.polyring.schemes.internal.Fingerprints;
import org.polyring.schemes.internal.Header;
import org.polyring.schemes.internal.Memo;

/**
 * The degree, primes and security that BGV, BFV and CKKS all have.
 *
 * <p>A ciphertext at level l lives modulo the first l + 1 primes. Immutable and thread-safe; rings
 * and plans are made on first use. The executor is not stored, and does not count for equality.
 * Protected members, here and in the other base classes, are for this module's schemes alone.
 */
@SuppressWarnings("serial") // No field is written: each scheme has a serial form that stands in.
public abstract class RlweParameters implements Serializable {
  @Serial
  private static final long serialVersionUID = 1;

  /** The slot order of Lattigo and OpenFHE. */
  private static final int GENERATOR = 5;

  final String scheme;
  private final int degree;
  private final long[] primes;
  private final long[] specialPrimes;
  private final int limbsPerDigit;
  private final int securityBits;
  private final double failureProbability;
  private final int parties;
  private final NoiseModel noiseModel;
  private final Rotations rotations;
  private final double[] modulusBits;

  /** For each level, the root of the sum of the squared digit moduli, over P. */
  private final double[] digitBits;

  private final Memo<ModulusChain> chain;
  private final Memo<byte[]> bytes;
  private final Memo<Long> fingerprint;
  final Memo<Encryption> encryption;

  /** Takes the choice that a builder has just made. */
  @SuppressWarnings("this-escape") // The memos run only after construction.
  protected RlweParameters(ParametersBuilder<?, ?> builder) {
    scheme = builder.scheme;
    degree = builder.chosenDegree;
    primes = builder.chosenPrimes.clone();
    specialPrimes = builder.chosenSpecial.primes();
    limbsPerDigit = builder.chosenSpecial.limbsPerDigit();
    securityBits = builder.isInsecure() ? 0 : builder.securityBits;
    failureProbability = builder.failureProbability;
    parties = builder.parties;
    noiseModel = builder.noiseModel(degree);
    rotations = Rotations.of(degree, GENERATOR);
    modulusBits = new double[primes.length];
    digitBits = new double[primes.length];
    for (int level = 0; level < primes.length; level++) {
      int first = level - level % limbsPerDigit;
      double last = Bits.ofProduct(primes, first, level + 1) - builder.chosenSpecial.bits();
      modulusBits[level] = Bits.ofProduct(primes, 0, level + 1);
      digitBits[level] = first == 0 ? last : Bits.hypot(digitBits[first - 1], last);
    }
    Executor executor = builder.executor;
    chain = new Memo<>(() -> newChain(executor));
    bytes = new Memo<>(() -> Header.toBytes(Header.Kind.PARAMETERS, this::writeHeader));
    fingerprint = new Memo<>(() -> Fingerprints.of(bytes.get()));
    encryption = new Memo<>(() -> new Encryption(this));
  }

  private ModulusChain newChain(@Nullable Executor executor) {
    ModulusChain plain =
        ModulusChain.of(Ring.rns(degree, primes), Ring.rns(degree, specialPrimes), limbsPerDigit);
    return executor == null ? plain : plain.withExecutor(executor);
  }

  /** The degree N of the ring. */
  public final int degree() {
    return degree;
  }

  /** How many values a ciphertext holds. */
  public abstract int slotCount();

  /** How many products in a row a fresh ciphertext bears. */
  public abstract int depth();

  /** The level below which the default evaluator does not go; 0 unless results need more room. */
  public abstract int lowestLevel();

  /** The level of a fresh ciphertext. */
  public int freshLevel() {
    return topLevel();
  }

  /** The level that has all the primes. */
  public final int topLevel() {
    return primes.length - 1;
  }

  /** The scale that the default evaluator keeps at a level. */
  public abstract double scale(int level);

  /** The primes of Q, from level 0 up. */
  public final long[] primes() {
    return primes.clone();
  }

  /** The prime that a rescale from this level drops. */
  public final long prime(int level) {
    return primes[requireLevel(level)];
  }

  /** The primes of P, which only keys use. */
  public final long[] specialPrimes() {
    return specialPrimes.clone();
  }

  /** The primes in a digit of a key switch. */
  public final int limbsPerDigit() {
    return limbsPerDigit;
  }

  /** 128, 192 or 256, or 0 for insecure parameters. */
  public final int securityBits() {
    return securityBits;
  }

  /** The chance, by the {@link #noiseModel}, that the noise of a ciphertext passes its estimate. */
  public final double failureProbability() {
    return failureProbability;
  }

  /** How many parties share the secret. */
  public final int parties() {
    return parties;
  }

  /** The rings and plans of all levels. It counts limbs, of which level l has l + 1. */
  public final ModulusChain chain() {
    return chain.get();
  }

  /** The ring of ciphertexts at a level. */
  public final Ring ring(int level) {
    return chain().ring(requireLevel(level) + 1);
  }

  /** The base-2 logarithm of the modulus at a level. */
  public final double modulusBits(int level) {
    return modulusBits[requireLevel(level)];
  }

  /** The order of the slots, with generator 5. */
  public final Rotations rotations() {
    return rotations;
  }

  /** The noise of the basic steps. */
  public final NoiseModel noiseModel() {
    return noiseModel;
  }

  /** The noise that a rotation adds at a level. */
  public final NoiseEstimate keySwitchNoise(int level) {
    return noiseModel.keySwitch(digitBits[requireLevel(level)]);
  }

  /** The noise that a relinearization adds at a level. */
  final NoiseEstimate relinearizationNoise(int level) {
    return noiseModel.keySwitch(digitBits[requireLevel(level)] + noiseModel.relinearizationBits());
  }

  /** The memory that these keys take. Stored, they take less than half of it. */
  public final long keyBytes(KeyRequest request) {
    long limbs = 0;
    for (int level : request.levels(this).values()) {
      limbs += (long) digitCount(level) * (level + 1 + specialPrimes.length);
    }
    for (KeySwitch plan :
        request.hasBootstrapping() ? bootstrappingPlans() : List.<KeySwitch>of()) {
      limbs += (long) plan.digitCount() * plan.extendedRing().limbCount();
    }
    return 2 * limbs * degree * Long.BYTES;
  }

  /** A few lines for people: what was chosen, what it allows, and how large things are. */
  public final String explain() {
    return Account.of(this);
  }

  final int digitCount(int level) {
    return level / limbsPerDigit + 1;
  }

  /** The name that keys and ciphertexts carry of these parameters: a hash of their bytes. */
  public final long fingerprint() {
    return fingerprint.get();
  }

  /** Writes these parameters, and neither flushes nor closes the stream. */
  public final void writeTo(OutputStream out) throws IOException {
    out.write(toBytes());
  }

  /** What {@link #writeTo} writes. */
  protected final byte[] toBytes() {
    return bytes.get().clone();
  }

  /** Reads what {@link #writeTo} wrote, unless it is insecure. */
  protected static <P extends RlweParameters> P readSecure(
      ParametersBuilder<?, P> builder, InputStream in) throws IOException {
    P parameters = readAny(builder, in);
    if (parameters.securityBits() == 0) {
      throw new IllegalArgumentException(
          "the stored parameters are insecure; only readInsecure accepts them");
    }
    return parameters;
  }

  /** Reads what {@link #writeTo} wrote. */
  protected static <P extends RlweParameters> P readAny(
      ParametersBuilder<?, P> builder, InputStream in) throws IOException {
    return builder.read(in).build();
  }

  /** These parameters with the executor of a new builder. */
  protected final <P extends RlweParameters> P copy(ParametersBuilder<?, P> builder) {
    try {
      return readAny(builder, new ByteArrayInputStream(bytes.get()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The depth that a builder asks for, given the most that its primes allow. */
  protected static int depthWithin(ParametersBuilder<?, ?> builder, int most) {
    int depth = builder.depthOr(builder.hasPrimes() ? most : 1);
    if (depth > most) {
      throw new IllegalArgumentException(
          "depth is %d, but these primes allow %d; add primes".formatted(depth, most));
    }
    return depth;
  }

  private void writeHeader(ByteBuffer fields) {
    fields.put(ParametersBuilder.tag(scheme)).putInt(degree).putChar((char) securityBits);
    fields.putDouble(failureProbability).putChar((char) parties);
    fields.putChar((char) depth()).putChar((char) limbsPerDigit);
    Stream.of(primes, specialPrimes).forEach(moduli -> {
      fields.put((byte) moduli.length);
      Arrays.stream(moduli).forEach(fields::putLong);
    });
    writeFields(fields);
  }

  /** Writes what is particular to the scheme. */
  protected abstract void writeFields(ByteBuffer fields);

  /** The lines of {@link #explain} about the values. */
  protected abstract String explainValues();

  /** The period of rotations: all the slots in CKKS, and half of them in BGV and BFV. */
  protected abstract int rowLength();

  /** A ciphertext of the scheme's type, with nothing in it. */
  protected abstract Ciphertext newCiphertext();

  /** Refuses a scale that no ciphertext or plaintext of the scheme can have. */
  protected abstract void requireScale(double scale);

  /** The rotation and relinearization keys that bootstrapping needs. */
  protected KeyRequest bootstrappingRequest() {
    throw new IllegalArgumentException("these parameters were not built for bootstrapping");
  }

  /** The plans of the keys that only bootstrapping uses. */
  protected List<KeySwitch> bootstrappingPlans() {
    return List.of();
  }

  /** Makes a key for each of {@link #bootstrappingPlans}, given the secret modulo Q·P. */
  protected List<SwitchingKey> bootstrappingKeys(Poly secret, Sampler sampler, Distribution noise) {
    return List.of();
  }

  /** The automorphisms whose repeated sums add up so many neighbouring slots. */
  final IntStream sumElements(int width) {
    Checks.powerOfTwo("width", width, 1, slotCount());
    return IntStream.iterate(1, step -> step < width, step -> 2 * step)
        .map(step -> step < rowLength() ? rotations.element(step) : rotations.conjugation());
  }

  final KeySwitch keySwitch(int level) {
    return chain().keySwitch(requireLevel(level) + 1);
  }

  final int requireLevel(int level) {
    return Checks.range("level", level, 0, topLevel());
  }

  /** Refuses an object of other parameters. */
  final void requireOwn(String what, RlweParameters actual) {
    if (!equals(actual)) {
      throw new IllegalArgumentException(
          "%s belongs to other parameters: %s, not %s".formatted(what, actual, this));
    }
  }

  /** Reads the fingerprint that starts a stored key or ciphertext, and refuses another. */
  final void requireOwn(String what, ByteBuffer fields) {
    Fingerprints.require(what + " belongs to parameters", fields.getLong(), fingerprint());
  }

  @Serial
  private void readObject(ObjectInputStream in) throws InvalidObjectException {
    throw SerialForm.bypassed();
  }

  @Override
  public final boolean equals(@Nullable Object other) {
    return other instanceof RlweParameters that && Arrays.equals(bytes.get(), that.bytes.get());
  }

  @Override
  public final int hashCode() {
    return Long.hashCode(fingerprint());
  }

  @Override
  public final String toString() {
    return "%s parameters %016x (degree %d, depth %d)"
        .formatted(scheme, fingerprint(), degree, depth());
  }
}
