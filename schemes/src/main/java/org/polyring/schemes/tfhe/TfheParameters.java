package org.polyring.schemes.tfhe;

import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.polyring.Ring;
import org.polyring.internal.SerialForms;
import org.polyring.schemes.internal.Checks;
import org.polyring.schemes.internal.Fingerprints;
import org.polyring.schemes.internal.Header;
import org.polyring.torus.Torus;

/**
 * A published parameter set, with a message size and a failure probability. The first n
 * coefficients of the GLWE key are the LWE key, as in TFHE-go, whose {@code SECURITY.md} puts all
 * three sets at 128 bits or more. Immutable and thread-safe.
 */
public final class TfheParameters implements Serializable {
  private static final long serialVersionUID = 1;
  private static final int FIELD_BYTES = 4 * Integer.BYTES + Double.BYTES;

  /**
   * The default set of the TFHE library, and TFHE-go's {@code ParamsBinaryOriginal}: n = 630, N =
   * 1024, and messages of one bit.
   */
  public static final TfheParameters ORIGINAL = published(ParameterSet.ORIGINAL);

  /** The fastest set for gates, TFHE-go's {@code ParamsBinary}: n = 687, N = 512 and rank 2. */
  public static final TfheParameters GATES = published(ParameterSet.GATES);

  /** The set for messages of four bits, TFHE-go's {@code ParamsUint4}: n = 820 and N = 2048. */
  public static final TfheParameters UINT4 = published(ParameterSet.UINT4);

  final transient ParameterSet set;
  final transient Ring ring;
  final transient Torus torus;
  final transient NoiseFormula noise;
  private final transient int lweDimension;
  private final transient int messageBits;
  private final transient double failureProbability;
  private final transient long fingerprint;

  private TfheParameters(
      ParameterSet set, int lweDimension, int degree, int messageBits, double failureProbability) {
    int blockSize = set.lwe.blockSize();
    Checks.powerOfTwo("degree", degree, 16, set.glwe.degree());
    int most = Math.min(set.lwe.dimension(), set.glwe.rank() * degree - 1);
    if (lweDimension < 1 || lweDimension > most || lweDimension % blockSize != 0) {
      throw new IllegalArgumentException(
          "lweDimension is %d; it must be a positive multiple of %d, up to %d"
              .formatted(lweDimension, blockSize, most));
    }
    Checks.range("messageBits", messageBits, 1, 4);
    if (!(failureProbability >= 0x1p-512 && failureProbability <= 0x1p-10)) {
      throw new IllegalArgumentException(
          "failureProbability is " + failureProbability + "; it must be from 2^-512 to 2^-10");
    }
    this.set = set;
    this.lweDimension = lweDimension;
    this.messageBits = messageBits;
    this.failureProbability = failureProbability;
    ring = vectors(degree);
    torus = Torus.of(ring);
    noise = new NoiseFormula(set, lweDimension, degree, failureProbability);
    fingerprint = Fingerprints.of(putFields(ByteBuffer.allocate(FIELD_BYTES)).array());
    if (!noise.survivesLookup(2 * noise.bootstrapped, margin())) {
      throw new IllegalArgumentException(
          "%s cannot bootstrap a sum of two; take fewer message bits or a larger failure probability"
              .formatted(this));
    }
  }

  private static TfheParameters published(ParameterSet set) {
    return new TfheParameters(
        set, set.lwe.dimension(), set.glwe.degree(), set.messageBits, 0x1p-64);
  }

  /**
   * The same set for messages of one to four bits, which does not affect its security. {@link
   * #ORIGINAL} and {@link #GATES} have room for two.
   */
  public TfheParameters withMessageBits(int bits) {
    return new TfheParameters(set, lweDimension, degree(), bits, failureProbability);
  }

  /** The same set with another {@link #failureProbability}. */
  public TfheParameters withFailureProbability(double probability) {
    return new TfheParameters(set, lweDimension, degree(), messageBits, probability);
  }

  /** The same gadgets and noise with a smaller n and N, and so <b>no security</b>: for tests. */
  public TfheParameters withInsecureSizes(int lweDimension, int degree) {
    return new TfheParameters(set, lweDimension, degree, messageBits, failureProbability);
  }

  /** n, the length of the LWE key. */
  public int lweDimension() {
    return lweDimension;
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
    return 1 << messageBits;
  }

  /** 128 for a published set, and 0 for insecure sizes. */
  public int securityBits() {
    return lweDimension == set.lwe.dimension() && degree() == set.glwe.degree() ? 128 : 0;
  }

  /**
   * The most that one bootstrap or decryption may risk, by the noise formula; 2^-64 by default. A
   * step that would risk more throws.
   */
  public double failureProbability() {
    return failureProbability;
  }

  /** The heap that evaluation keys take, nearly. */
  public long keyBytes() {
    long rotation = (long) rotationRows() * (rank() + 2) * degree() * Long.BYTES;
    return rotation + (long) switchRows() * (lweDimension + 1) * Integer.BYTES;
  }

  /** A hash of everything that {@link #equals} compares. */
  public long fingerprint() {
    return fingerprint;
  }

  /** kN, the length of the GLWE key as a vector. */
  int longDimension() {
    return rank() * degree();
  }

  /** The length of the mask of a ciphertext at rest. */
  int dimension() {
    return set.switchesFirst ? longDimension() : lweDimension;
  }

  /** The GLWE ciphertexts in the blind rotation's key. */
  int rotationRows() {
    return lweDimension * (rank() + 1) * set.glwe.levels();
  }

  /** The LWE ciphertexts in the key switch's key. */
  int switchRows() {
    return (longDimension() - lweDimension) * set.lwe.levels();
  }

  /** The distance between neighbouring messages, q/2p. */
  long step() {
    return 1L << (set.modulusBits - messageBits - 1);
  }

  /** Half of that, as a fraction of the torus. */
  double margin() {
    return 0.25 / messageModulus();
  }

  /** The ring whose polynomials store vectors of this length. */
  Ring vectors(int length) {
    return Ring.negacyclic(length, BigInteger.ONE.shiftLeft(set.modulusBits));
  }

  /** Writes the parameters, and leaves the stream open. */
  public void writeTo(OutputStream out) throws IOException {
    Header.write(out, Header.Kind.TFHE_PARAMETERS, this::putFields);
  }

  private ByteBuffer putFields(ByteBuffer fields) {
    return fields
        .putInt(set.code)
        .putInt(lweDimension)
        .putInt(degree())
        .putInt(messageBits)
        .putDouble(failureProbability);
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
    return Header.read(in, Header.Kind.TFHE_PARAMETERS, fields -> {
      int code = fields.getInt();
      ParameterSet set = Arrays.stream(ParameterSet.values())
          .filter(known -> known.code == code)
          .findFirst()
          .orElseThrow(
              () -> new IllegalArgumentException("TFHE parameter set " + code + " is unknown"));
      return new TfheParameters(
          set, fields.getInt(), fields.getInt(), fields.getInt(), fields.getDouble());
    });
  }

  /** Throws unless a stored or given value was made under these parameters. */
  void require(String what, long actual) {
    if (actual != fingerprint) {
      throw new IllegalArgumentException(
          "%s has the parameters with fingerprint %016x, but needs %s, with %016x"
              .formatted(what, actual, this, fingerprint));
    }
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
    return "TFHE %s%s (n = %d, N = %d, %d-bit messages, failure 2^%d)"
        .formatted(
            securityBits() == 0 ? "insecure " : "",
            set,
            lweDimension,
            degree(),
            messageBits,
            Math.getExponent(failureProbability));
  }
}
