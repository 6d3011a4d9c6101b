package org.polyring.examples;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.polyring.Digits;
import org.polyring.Poly;
import org.polyring.PreparedMatrix;
import org.polyring.Ring;
import org.polyring.sampling.Distribution;
import org.polyring.sampling.Sampler;
import org.polyring.torus.Bootstrapping;
import org.polyring.torus.Gadget;
import org.polyring.torus.Torus;
import org.polyring.torus.TorusSwitch;

/**
 * TFHE with programmable bootstrapping, on messages from 0 to 3. Teaching code, not audited
 * cryptography.
 *
 * <p>An LWE ciphertext is a mask followed by a body, and a key ends in 1, so that their dot product,
 * the phase, is the encoded message plus noise. A ring ciphertext (a, b) has the phase a*s + b.
 *
 * <p>The parameters are the default set of the TFHE library (Chillotti, Gama, Georgieva and
 * Izabachène), which has about 118 bits of security today.
 */
public final class Tfhe {
  public static final int MESSAGES = 4;
  public static final int DIMENSION = 630;
  public static final int DEGREE = 1024;
  static final Ring RING = Ring.negacyclic(DEGREE, 1L << 32);
  static final Torus TORUS = Torus.of(RING);

  // Deviations of 2^-15 and 2^-25, as fractions of the torus.
  private static final Distribution LWE_NOISE = Distribution.gaussian(0x1p17);
  private static final Distribution RING_NOISE = Distribution.gaussian(0x1p7);
  private static final Gadget ROTATION_GADGET = Gadget.of(TORUS, 7, 3);
  private static final Gadget SWITCH_GADGET = Gadget.of(TORUS, 2, 8);

  // Messages fill half of the torus, because x^N = -1 negates what a table gives for the rest.
  private static final TorusSwitch ENCODE = TorusSwitch.of(Torus.of(2 * MESSAGES), TORUS);
  private static final TorusSwitch DECODE = ENCODE.reverse();
  private static final TorusSwitch TO_EXPONENTS = TorusSwitch.of(TORUS, Torus.of(2 * DEGREE));

  private Tfhe() {}

  public static long[] add(long[] a, long[] b) {
    return TORUS.add(a, b);
  }

  /** The polynomial that makes a bootstrap apply this function. */
  public static Poly table(IntUnaryOperator function) {
    long[] values = IntStream.range(0, MESSAGES).map(function).asLongStream().toArray();
    return Bootstrapping.testPolynomial(RING, ENCODE.apply(values));
  }

  /** The owner of the secret keys. */
  public static final class Client {
    private final Sampler sampler;
    private final long[] key;
    private final Poly ringKey;

    public Client(Sampler sampler) {
      this.sampler = sampler;
      key = withOne(sampler.sample(Distribution.binary(), DIMENSION));
      ringKey = sampler.sample(Distribution.binary(), RING);
    }

    public long[] encrypt(int message) {
      return encryptPhase(ENCODE.apply(message));
    }

    public int decrypt(long[] ciphertext) {
      return (int) DECODE.apply(TORUS.dot(ciphertext, key));
    }

    /** The distance of the phase from the nearest message. Decryption needs it below 2^28. */
    long noise(long[] ciphertext) {
      return TORUS.center(TORUS.dot(ciphertext, key) - ENCODE.apply(decrypt(ciphertext)));
    }

    /** Makes the public keys with which anyone can bootstrap. */
    public Server newServer() {
      List<PreparedMatrix> rotationKey =
          Arrays.stream(key, 0, DIMENSION).mapToObj(this::encryptBit).toList();
      // An extracted sample's key is the coefficients of the ring key.
      long[] extractedKey = withOne(ringKey.toLongs());
      long[][][] switchKey = Arrays.stream(SWITCH_GADGET.vector())
          .mapToObj(weight -> Arrays.stream(extractedKey)
              .mapToObj(bit -> encryptPhase(bit * weight))
              .toArray(long[][]::new))
          .toArray(long[][][]::new);
      return new Server(rotationKey, switchKey);
    }

    private long[] encryptPhase(long phase) {
      long[] ciphertext = Arrays.copyOf(sampler.uniform(RING, DIMENSION), DIMENSION + 1);
      long noise = sampler.sample(LWE_NOISE, 1)[0];
      ciphertext[DIMENSION] = TORUS.reduce(phase + noise - TORUS.dot(ciphertext, key));
      return ciphertext;
    }

    /** GGSW: ring encryptions of zero, with bit times the gadget added to one part of each. */
    private PreparedMatrix encryptBit(long bit) {
      List<List<Poly>> rows = new ArrayList<>();
      for (int part = 0; part < 2; part++) {
        for (long weight : ROTATION_GADGET.vector()) {
          Poly a = sampler.uniform(RING);
          List<Poly> row =
              List.of(a, sampler.sample(RING_NOISE, RING).subtract(a.multiply(ringKey)));
          row.get(part).add(bit * weight, row.get(part));
          rows.add(row);
        }
      }
      return PreparedMatrix.of(rows);
    }

    private static long[] withOne(long[] secret) {
      long[] key = Arrays.copyOf(secret, secret.length + 1);
      key[secret.length] = 1;
      return key;
    }
  }

  /** Computes on ciphertexts. It owns its buffers, so it serves one thread. */
  public static final class Server {
    private final List<PreparedMatrix> rotationKey;
    private final long[][][] switchKey;

    private final long[] exponents = new long[DIMENSION + 1];
    private final List<Poly> accumulator = List.of(RING.zero(), RING.zero());
    private final List<Poly> change = List.of(RING.zero(), RING.zero());
    private final Digits digits = ROTATION_GADGET.newDigits(RING, 2);
    private final long[] extracted = new long[DEGREE + 1];
    private final long[][] extractedDigits = new long[SWITCH_GADGET.levels()][DEGREE + 1];

    private Server(List<PreparedMatrix> rotationKey, long[][][] switchKey) {
      this.rotationKey = rotationKey;
      this.switchKey = switchKey;
    }

    /** Looks the message up in the table, and returns the entry with fresh noise. */
    public long[] bootstrap(long[] ciphertext, Poly table) {
      return bootstrap(ciphertext, table, new long[DIMENSION + 1]);
    }

    /** The same into {@code out}, without allocating. */
    public long[] bootstrap(long[] ciphertext, Poly table, long[] out) {
      blindRotate(ciphertext, table);
      Bootstrapping.extract(accumulator, 0, extracted);
      SWITCH_GADGET.decompose(extracted, extractedDigits);
      Arrays.fill(out, 0);
      for (int level = 0; level < switchKey.length; level++) {
        TORUS.accumulate(switchKey[level], extractedDigits[level], out);
      }
      return out;
    }

    /** Leaves an encryption of table * x^-phase in the accumulator. */
    private void blindRotate(long[] ciphertext, Poly table) {
      TO_EXPONENTS.apply(ciphertext, exponents);
      accumulator.get(0).wipe();
      table.multiplyByMonomial(-exponents[DIMENSION], accumulator.get(1));
      for (int i = 0; i < DIMENSION; i++) {
        // Adding bit * (x^k - 1) * accumulator multiplies it by x^k if the key's bit is set.
        for (int part = 0; part < 2; part++) {
          accumulator.get(part).multiplyByMonomialMinusOne(-exponents[i], change.get(part));
        }
        rotationKey.get(i).multiply(ROTATION_GADGET.decompose(change, digits), change);
        for (int part = 0; part < 2; part++) {
          accumulator.get(part).add(change.get(part), accumulator.get(part));
        }
      }
    }
  }
}
