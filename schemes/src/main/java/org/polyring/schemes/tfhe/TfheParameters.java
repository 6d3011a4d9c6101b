package org.polyring.schemes.tfhe;

import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;
import org.polyring.Ring;
import org.polyring.internal.SerialForms;
import org.polyring.sampling.Distribution;
import org.polyring.schemes.internal.Checks;
import org.polyring.schemes.internal.Header;
import org.polyring.schemes.internal.network.Encoding;
import org.polyring.torus.Torus;

/**
 * A published parameter set, with a message size and a failure probability. Take {@link #GATES} or
 * {@link #UINT4}. The other sets have less than 128 bits of security; they open what was stored
 * under them. Immutable and thread-safe.
 *
 * <p>In the two secure sets, the LWE and GLWE keys are uniform bits and independent. In the others,
 * the LWE key is the beginning of the GLWE key, and has at most one 1 in each block (Lee, Min, Seo
 * and Song, ePrint 2023/958). A block shares its transforms, which makes bootstraps faster.
 */
public final class TfheParameters implements Serializable {
  private static final long serialVersionUID = 1;

  /**
   * The set for gates, with 128 bits of security: n = 770, N = 1024 and rank 2. It is {@code
   * PARAMETERS_ERROR_PROB_2_POW_MINUS_165_KS_PBS} of tfhe-rs at commit 11a245d83.
   *
   * <p>Its modulus is 2^32, and a bootstrap leaves a deviation of 2^-10.6.
   */
  public static final TfheParameters GATES = published(ParameterSet.GATES);

  /**
   * The set for messages of four bits, with 128 bits of security: n = 866 and N = 2048. It is {@code
   * V1_4_PARAM_MESSAGE_2_CARRY_2_KS_PBS_GAUSSIAN_2M128} of tfhe-rs at commit 11a245d83.
   *
   * <p>Its rank is 1 and its modulus 2^64, and a bootstrap leaves a deviation of 2^-14.9. A lookup
   * has room for 26 times that variance, and the integer operations need at most 25. Without the
   * centred switch to 2N, it would miss its failure probability.
   */
  public static final TfheParameters UINT4 = published(ParameterSet.UINT4);

  /**
   * The default set of the TFHE library, and {@code ParamsBinaryOriginal} of TFHE-go 0.6.1, with
   * <b>118 bits</b> of security: n = 630, N = 1024, and messages of one bit.
   *
   * <p>Its rank is 1, its modulus 2^32 and its block size 1. A bootstrap leaves a deviation of
   * 2^-8.4. Its keys take 96 MiB, or 15 MiB when stored.
   */
  public static final TfheParameters ORIGINAL = published(ParameterSet.ORIGINAL);

  /**
   * {@code ParamsBinary} of TFHE-go 0.6.1, with <b>120 bits</b> of security: n = 687, N = 512, rank
   * 2, and messages of one bit.
   *
   * <p>Its modulus is 2^32 and its block size 3. A bootstrap leaves a deviation of 2^-8.7. Its keys
   * take 100 MiB, or 12 MiB when stored.
   */
  public static final TfheParameters TFHE_GO_BINARY = published(ParameterSet.TFHE_GO_BINARY);

  /**
   * {@code ParamsUint4} of TFHE-go 0.6.1, with <b>123 bits</b> of security: n = 820, N = 2048, and
   * messages of four bits.
   *
   * <p>Its rank is 1, its modulus 2^64 and its block size 4. A bootstrap leaves a deviation of
   * 2^-14.7. Its keys take 88 MiB, or 26 MiB when stored.
   */
  public static final TfheParameters TFHE_GO_UINT4 = published(ParameterSet.TFHE_GO_UINT4);

  final transient ParameterSet set;
  final transient Ring ring;
  final transient Torus torus;
  final transient NoiseFormula noise;
  private final transient Settings settings;
  private final transient long fingerprint;

  private TfheParameters(Settings settings) {
    requireInRange(settings);
    this.settings = settings;
    set = settings.set();
    ring = vectors(settings.degree());
    torus = Torus.of(ring);
    noise = new NoiseFormula(settings);
    fingerprint = settings.fingerprint();
    if (!noise.survivesLookup(2 * noise.bootstrapped, margin())) {
      throw new IllegalArgumentException(
          "%s cannot bootstrap a sum of two; take fewer message bits or a larger failure probability"
              .formatted(this));
    }
  }

  private static void requireInRange(Settings settings) {
    ParameterSet set = settings.set();
    int degree = Checks.powerOfTwo("degree", settings.degree(), 16, set.glwe.degree());
    int n = settings.lweDimension(), blockSize = set.lwe.blockSize();
    int most = Math.min(set.lwe.dimension(), set.glwe.rank() * degree - 1);
    if (n < 1 || n > most || n % blockSize != 0) {
      throw new IllegalArgumentException(
          "lweDimension is %d; it must be a positive multiple of %d, up to %d"
              .formatted(n, blockSize, most));
    }
    Checks.range("messageBits", settings.messageBits(), 1, Settings.MAX_MESSAGE_BITS);
    double failure = settings.failureProbability();
    if (!(failure >= 0x1p-512 && failure <= 0x1p-10)) {
      throw new IllegalArgumentException(
          "failureProbability is " + failure + "; it must be from 2^-512 to 2^-10");
    }
  }

  private static TfheParameters published(ParameterSet set) {
    return new TfheParameters(Settings.published(set));
  }

  /**
   * The same set for messages of one to four bits, which does not affect its security. {@link
   * #GATES} has room for two.
   */
  public TfheParameters withMessageBits(int bits) {
    return new TfheParameters(settings.withMessageBits(bits));
  }

  /** The same set with another {@link #failureProbability}. */
  public TfheParameters withFailureProbability(double probability) {
    return new TfheParameters(settings.withFailureProbability(probability));
  }

  /** The same gadgets and noise with a smaller n and N, and so <b>no security</b>: for tests. */
  public TfheParameters withInsecureSizes(int lweDimension, int degree) {
    return new TfheParameters(settings.withSizes(lweDimension, degree));
  }

  /** n, the length of the LWE key. */
  public int lweDimension() {
    return settings.lweDimension();
  }

  /** N, the degree of the ring. */
  public int degree() {
    return ring.degree();
  }

  /** k, the number of polynomials in the GLWE key. */
  public int rank() {
    return set.glwe.rank();
  }

  /** p: messages are from 0 to p - 1, and a padding bit lies above them. */
  public int messageModulus() {
    return 1 << settings.messageBits();
  }

  /** The security of the set, and 0 for insecure sizes. */
  public int securityBits() {
    return settings.hasPublishedSizes() ? set.securityBits : 0;
  }

  /**
   * The most that one bootstrap or decryption may risk, by the noise formula. A step that would risk
   * more throws. It is 2^-128 for {@link #GATES} and {@link #UINT4}, and 2^-64 for the other sets.
   */
  public double failureProbability() {
    return settings.failureProbability();
  }

  /** The heap that evaluation keys take, nearly. */
  public long keyBytes() {
    long rotation = (long) rotationRows() * (rank() + 2) * degree() * Long.BYTES;
    return rotation + (long) switchRows() * (lweDimension() + 1) * Integer.BYTES;
  }

  /** A hash of everything that {@link #equals} compares. */
  public long fingerprint() {
    return fingerprint;
  }

  /** kN, the length of the GLWE key as a vector. */
  int longDimension() {
    return rank() * degree();
  }

  /** How many bits begin both keys, and so need no switching. */
  int sharedBits() {
    return set.sharedBits(lweDimension());
  }

  /** The length of the mask of a ciphertext at rest. */
  int dimension() {
    return set.switchesFirst ? longDimension() : lweDimension();
  }

  /** The GLWE ciphertexts in the blind rotation's key. */
  int rotationRows() {
    return lweDimension() * (rank() + 1) * set.glwe.levels();
  }

  /** The LWE ciphertexts in the key switch's key. */
  int switchRows() {
    return (longDimension() - sharedBits()) * set.lwe.levels();
  }

  /** The distance between neighbouring messages, q/2p. */
  long step() {
    return 1L << (set.modulusBits - settings.messageBits() - 1);
  }

  /** Half of that, as a fraction of the torus. */
  double margin() {
    return 0.25 / messageModulus();
  }

  /** What a network of lookups needs to know. */
  Encoding encoding() {
    return new Encoding(
        ring,
        dimension(),
        messageModulus(),
        step(),
        Math.sqrt(noise.bootstrapped),
        noise.room(margin()));
  }

  /** The noise whose deviation is this fraction of the torus. */
  Distribution gaussian(double deviation) {
    return Distribution.gaussian(Math.scalb(deviation, set.modulusBits));
  }

  /** The ring whose polynomials store vectors of this length. */
  Ring vectors(int length) {
    return Ring.negacyclic(length, BigInteger.ONE.shiftLeft(set.modulusBits));
  }

  /** Writes the parameters, and leaves the stream open. */
  public void writeTo(OutputStream out) throws IOException {
    out.write(Header.toBytes(Header.Kind.TFHE_PARAMETERS, 1, settings::put));
  }

  /** Reads what {@link #writeTo} wrote, and refuses insecure sizes. */
  public static TfheParameters read(InputStream in) throws IOException {
    TfheParameters parameters = readInsecure(in);
    if (parameters.securityBits() == 0) {
      throw new IllegalArgumentException(parameters + " is not secure; readInsecure accepts it");
    }
    return parameters;
  }

  /** As {@link #read}, whatever the sizes. */
  public static TfheParameters readInsecure(InputStream in) throws IOException {
    return new TfheParameters(
        Header.read(in, Header.Kind.TFHE_PARAMETERS, (fields, version) -> Settings.get(fields)));
  }

  /** Throws unless a stored or given value was made under these parameters. */
  void require(String what, long actual) {
    if (actual != fingerprint) {
      String remedy = settings
          .relativeWith(actual)
          .map(other -> "use it with Tfhe.of(" + other.asJava() + ")")
          .orElse("use it with those that it was made under, as TfheParameters.read gives them");
      throw new IllegalArgumentException(
          "%s has the parameters with fingerprint %016x, but these are %s, with %016x; %s"
              .formatted(what, actual, this, fingerprint, remedy));
    }
  }

  /** Throws unless the bound is a message, and the message keeps to it. */
  void requireMessage(int message, int largest) {
    Checks.range("largest", largest, 0, messageModulus() - 1);
    if (message < 0 || message > largest) {
      throw new IllegalArgumentException("the message must be from 0 to " + largest);
    }
  }

  /** The value nearest to a phase, which must be in the range. */
  int decode(long phase, int smallest, int largest) {
    long raised = phase - smallest * step() + step() / 2;
    long above = torus.reduce(raised) >>> Long.numberOfTrailingZeros(step());
    if (above > largest - smallest) {
      throw new IllegalArgumentException(
          "the ciphertext decrypts outside its range, so it is damaged");
    }
    return smallest + (int) above;
  }

  /** A further remedy for a range that is too wide, where a set has room for it. */
  String orWiderMessages() {
    return settings.messageBits() < Settings.MAX_MESSAGE_BITS
        ? ", or take UINT4 with its four message bits"
        : "";
  }

  private Object writeReplace() {
    return new SerialForm(this, this);
  }

  private void readObject(@SuppressWarnings("unused") ObjectInputStream in) throws IOException {
    throw SerialForms.bypassed();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof TfheParameters that && fingerprint == that.fingerprint;
  }

  @Override
  public int hashCode() {
    return Long.hashCode(fingerprint);
  }

  @Override
  public String toString() {
    return "TFHE %s (n = %d, N = %d, %d-bit messages, %s, failure 2^%d)"
        .formatted(
            set,
            lweDimension(),
            degree(),
            settings.messageBits(),
            securityBits() == 0 ? "insecure" : securityBits() + "-bit security",
            Math.getExponent(failureProbability()));
  }
}
