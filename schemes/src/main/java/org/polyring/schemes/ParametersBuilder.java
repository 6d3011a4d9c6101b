package org.polyring.schemes;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.polyring.Parameters;
import org.polyring.ntt.NttPrimes;
import org.polyring.schemes.internal.Bits;
import org.polyring.schemes.internal.Checks;
import org.polyring.schemes.internal.Header;
import org.polyring.schemes.internal.SpecialPrimes;

/**
 * Turns what a computation needs into a degree, primes and digits. Whatever is not given is chosen:
 * the smallest secure degree, and the quickest key switch that fits it. Not thread-safe.
 *
 * @param <B> the scheme's builder
 * @param <P> the scheme's parameters
 */
public abstract class ParametersBuilder<
    B extends ParametersBuilder<B, P>, P extends RlweParameters> {
  static final int MAX_PRIMES = 128;
  private static final int MIN_SECURE_DEGREE = 1024;
  private static final int MAX_DEGREE = 1 << 17;

  final String scheme;
  int securityBits = 128;
  double failureProbability = 0x1p-40;
  int parties = 1;

  @Nullable
  Executor executor;

  /** The choice that is being built. */
  int chosenDegree;

  long[] chosenPrimes = {};
  SpecialPrimes chosenSpecial = new SpecialPrimes(new long[0], 1);

  // Zero, or no entries, where the caller has left the choice to us.
  private int degree;
  private int slots;
  private int limbsPerDigit;
  private long[] primes = {};
  private long[] specialPrimes = {};
  private int depth = -1;
  private boolean insecure;

  /** For the schemes of this module, whose names have at most four letters. */
  protected ParametersBuilder(String scheme) {
    this.scheme = scheme;
  }

  /**
   * The longest chain of products, where a product with a plain vector counts too. The default is
   * 1, or what explicit primes allow.
   */
  public B depth(int depth) {
    this.depth = Checks.range("depth", depth, 0, MAX_PRIMES - 1);
    return self();
  }

  /** The slots needed. CKKS rounds them up to a power of two; BGV and BFV may give more. */
  public B slots(int slots) {
    this.slots = Checks.range("slots", slots, 1, MAX_DEGREE);
    return self();
  }

  /** 128, the default, 192 or 256, by the table of {@link Parameters#maxModulusBits2024}. */
  public B securityBits(int bits) {
    Parameters.maxModulusBits2024(MIN_SECURE_DEGREE, bits); // Refuses any other level.
    securityBits = bits;
    return self();
  }

  /** Fixes the degree N, a power of two from 1024 to 2^17. Security is still checked. */
  public B degree(int degree) {
    this.degree = Checks.powerOfTwo("degree", degree, MIN_SECURE_DEGREE, MAX_DEGREE);
    insecure = false;
    return self();
  }

  /** Fixes the degree N, from 8 on, and gives up security: for tests and experiments. */
  public B insecureDegree(int degree) {
    this.degree = Checks.powerOfTwo("degree", degree, 8, MAX_DEGREE);
    insecure = true;
    return self();
  }

  /** Fixes the primes of the ciphertext modulus Q, from level 0 up. Each is 1 modulo 2N. */
  public B primes(long... primes) {
    Checks.range("the number of primes", primes.length, 1, MAX_PRIMES);
    this.primes = primes.clone();
    return self();
  }

  /** Fixes the primes of the modulus P that only keys use. Each is 1 modulo 2N. */
  public B specialPrimes(long... primes) {
    Checks.range("the number of special primes", primes.length, 1, MAX_PRIMES);
    specialPrimes = primes.clone();
    return self();
  }

  /** Fixes the primes in a digit of a key switch. With special primes it defaults to their number. */
  public B limbsPerDigit(int limbs) {
    limbsPerDigit = Checks.range("limbsPerDigit", limbs, 1, MAX_PRIMES);
    return self();
  }

  /** The chance, by {@link NoiseModel}, that noise passes its estimate. The default is 2^-40. */
  public B failureProbability(double probability) {
    if (!(probability >= 0x1p-256 && probability <= 0x1p-10)) {
      throw new IllegalArgumentException(
          "failureProbability is " + probability + ", but must be from 2^-256 to 2^-10");
    }
    failureProbability = probability;
    return self();
  }

  /** How many {@link Party parties} share the secret, from 1, the default, to 1024. */
  public B parties(int parties) {
    this.parties = Checks.range("parties", parties, 1, 1024);
    return self();
  }

  /** Shares the limbs of each operation between the calling thread and this executor. */
  public B executor(Executor executor) {
    this.executor = requireNonNull(executor, "executor");
    return self();
  }

  /**
   * Makes the choices.
   *
   * @throws IllegalArgumentException if no parameters meet the request; it says what to relax
   */
  public P build() {
    for (chosenDegree = degree == 0 ? leastDegree() : degree; ; chosenDegree *= 2) {
      String obstacle = choose();
      if (obstacle == null) {
        return create();
      }
      if (!canGrow()) {
        throw new IllegalArgumentException(obstacle);
      }
    }
  }

  /** Whether the caller has left the next degree open, and any primes given suit it. */
  private boolean canGrow() {
    return degree == 0
        && chosenDegree < MAX_DEGREE
        && LongStream.concat(LongStream.of(primes), LongStream.of(specialPrimes))
            .allMatch(q -> q % (4L * chosenDegree) == 1);
  }

  /** Chooses the primes for the degree at hand, or says why it will not do. */
  private @Nullable String choose() {
    int n = chosenDegree;
    if (slots > slotsAt(n)) {
      return "slots is %d, but degree %d has %d; %s".formatted(slots, n, slotsAt(n), slotAdvice());
    }
    Set<Long> seen = new HashSet<>();
    requireNttPrimes(primes, seen);
    requireNttPrimes(specialPrimes, seen);
    chosenPrimes = primes.length > 0 ? primes : primesFor(n, specialPrimes.clone());
    chosenPrimes = extendPrimes(chosenPrimes, specialPrimes.clone());
    int count = chosenPrimes.length;
    if (count > MAX_PRIMES) {
      throw new IllegalArgumentException("the request takes %d primes, of at most %d; %s"
          .formatted(count, MAX_PRIMES, sizeAdvice()));
    }
    Checks.range("limbsPerDigit", limbsPerDigit, 0, count);
    double allowed =
        insecure ? Double.POSITIVE_INFINITY : Parameters.maxModulusBits2024(n, securityBits);
    double bits = Bits.ofProduct(chosenPrimes, 0, count);
    chosenSpecial = specialPrimes.length > 0
        ? new SpecialPrimes(
            specialPrimes,
            limbsPerDigit > 0 ? limbsPerDigit : Math.min(count, specialPrimes.length))
        : SpecialPrimes.choose(n, chosenPrimes, limbsPerDigit, allowed - bits, specialMarginBits());
    boolean free = canGrow() && limbsPerDigit == 0 && specialPrimes.length == 0;
    if (free && count > mostDigits() * chosenSpecial.limbsPerDigit()) {
      return "the keys would be smaller at the next degree";
    }
    bits += chosenSpecial.bits();
    return bits <= allowed
        ? null
        : "the primes take %d bits, but %d-bit security allows %d at degree %d; %s%s"
            .formatted(
                (int) Math.ceil(bits),
                securityBits,
                (int) allowed,
                n,
                n < MAX_DEGREE ? "raise the degree, or " : "",
                primes.length > 0 ? "use fewer or smaller primes" : sizeAdvice());
  }

  private void requireNttPrimes(long[] candidates, Set<Long> seen) {
    for (long q : candidates) {
      if (q < 2 || q % (2L * chosenDegree) != 1 || !NttPrimes.isPrime(q)) {
        throw new IllegalArgumentException(
            "%d is not a prime that is 1 modulo %d, as degree %d needs; see NttPrimes.find"
                .formatted(q, 2 * chosenDegree, chosenDegree));
      }
      if (!seen.add(q)) {
        throw new IllegalArgumentException("the prime " + q + " occurs twice in Q and P");
      }
    }
  }

  boolean isInsecure() {
    return insecure;
  }

  /** The depth that the caller gave, or else the fallback. */
  protected final int depthOr(int fallback) {
    return depth < 0 ? fallback : depth;
  }

  /** The slots that the caller gave, or else the fallback. */
  protected final int slotsOr(int fallback) {
    return slots == 0 ? fallback : slots;
  }

  /** Whether the caller gave the primes of Q. */
  protected final boolean hasPrimes() {
    return primes.length > 0;
  }

  /** The noise at a degree. */
  protected final NoiseModel noiseModel(int degree) {
    return new NoiseModel(degree, parties, failureProbability);
  }

  /** Takes the request from stored parameters, which {@link #build} then checks as any other. */
  final B read(InputStream in) throws IOException {
    return Header.read(in, Header.Kind.PARAMETERS, this::readHeader);
  }

  private B readHeader(ByteBuffer fields) {
    byte[] name = new byte[4];
    fields.get(name);
    if (!Arrays.equals(name, tag(scheme))) {
      throw new IllegalArgumentException("the stored parameters are for %s, not %s"
          .formatted(new String(name, US_ASCII).replaceAll("[^A-Z]", ""), scheme));
    }
    int storedDegree = fields.getInt();
    int security = fields.getChar();
    if (security == 0) {
      insecureDegree(storedDegree);
    } else {
      degree(storedDegree).securityBits(security);
    }
    failureProbability(fields.getDouble()).parties(fields.getChar());
    depth(fields.getChar()).limbsPerDigit(fields.getChar());
    primes(readLongs(fields)).specialPrimes(readLongs(fields));
    readFields(fields);
    return self();
  }

  static byte[] tag(String scheme) {
    return Arrays.copyOf(scheme.getBytes(US_ASCII), 4);
  }

  private static long[] readLongs(ByteBuffer fields) {
    long[] values = new long[Byte.toUnsignedInt(fields.get())];
    Arrays.setAll(values, i -> fields.getLong());
    return values;
  }

  /** This builder. */
  protected abstract B self();

  /** The most slots that a degree offers. */
  protected abstract int slotsAt(int degree);

  /** The primes of Q at a degree, from level 0 up. None is among the excluded. */
  protected abstract long[] primesFor(int degree, long[] excluded);

  /** The primes of Q with any that the scheme keeps above them, which are none of the excluded. */
  protected long[] extendPrimes(long[] primes, long[] excluded) {
    return primes;
  }

  /** Where the search for a degree starts. */
  protected int leastDegree() {
    return MIN_SECURE_DEGREE;
  }

  /** The most digits in a key switch, before the next degree is preferred. */
  protected int mostDigits() {
    return MAX_PRIMES;
  }

  /** By how much a chosen P must exceed a digit. */
  protected int specialMarginBits() {
    return 0;
  }

  /** What to relax when there are too few slots. */
  protected abstract String slotAdvice();

  /** What to relax when the modulus is too large. */
  protected abstract String sizeAdvice();

  /** Reads what {@link RlweParameters#writeFields} wrote. */
  protected abstract void readFields(ByteBuffer fields);

  /** The parameters of the choice just made. */
  protected abstract P create();
}
