package org.polyring.seal.internal.objects;

import java.util.Arrays;
import org.polyring.Parameters;
import org.polyring.schemes.ParametersBuilder;
import org.polyring.schemes.RlweParameters;
import org.polyring.schemes.ckks.CkksParameters;
import org.polyring.schemes.integer.IntegerParameters;
import org.polyring.schemes.internal.foreign.Customs;
import org.polyring.seal.internal.objects.Settings.Security;

/** Builds a scheme's parameters from SEAL's, unless they are too weak or too large. */
public record Admission(EncryptionParameters seal, Settings settings) {
  private static final int SECURITY_BITS = 128;
  private static final int MIN_TABLE_DEGREE = 1024;
  private static final int MAX_2018_DEGREE = 32768;

  /** SEAL keeps no guard prime. Nor do its parameters name a scale: each ciphertext does. */
  public CkksParameters ckks() {
    CkksParameters.Builder builder = CkksParameters.builder().guardPrime(false);
    int first = primeBits(0), top = primeBits(seal.primes().length - 2);
    if (seal.primes().length <= 3 && first <= top + 1) {
      // The builder would take the top prime for the scale, and the first could not hold that.
      // A longer chain gives up its last level instead, and keeps its precision.
      builder.scaleBits(Math.max(16, 2 * first / 3));
    }
    return build(builder);
  }

  private int primeBits(int index) {
    return Long.SIZE - Long.numberOfLeadingZeros(seal.primes()[index]);
  }

  public <P extends IntegerParameters> P integers(IntegerParameters.Builder<?, P> builder) {
    if (settings.modular()) {
      builder.plaintextModulus(seal.t());
    } else {
      Customs.exactBelow(builder, seal.t());
    }
    P parameters = build(builder);
    if (parameters.slotCount() < seal.degree() && !settings.modular()) {
      throw new IllegalArgumentException(
          "the plain modulus %d gives no slots; take a prime that is 1 modulo %d, or for messages of coefficients pass SealOptions.DEFAULT.modular()"
              .formatted(seal.t(), 2 * seal.degree()));
    }
    return parameters;
  }

  private <P extends RlweParameters> P build(ParametersBuilder<?, P> builder) {
    long[] primes = seal.primes();
    long largest = (long) CiphertextFormat.MAX_SIZE * primes.length * seal.degree() * Long.BYTES;
    if (largest > settings.maxBytes()) {
      throw new IllegalArgumentException(
          "a ciphertext of these parameters may take %d bytes, and the limit is %d; raise -Xmx or SealOptions.maxBytes"
              .formatted(largest, settings.maxBytes()));
    }
    if (seal.modulusBits() <= allowed2024()) {
      builder.degree(seal.degree());
    } else {
      requireLeave();
      builder.insecureDegree(seal.degree());
    }
    builder.primes(Arrays.copyOf(primes, primes.length - 1));
    builder.specialPrimes(primes[primes.length - 1]).limbsPerDigit(1);
    Customs.followSeal(builder);
    return builder.build();
  }

  private void requireLeave() {
    boolean meets2018 = seal.modulusBits() <= allowed2018();
    if (settings.security() == Security.NONE
        || (settings.security() == Security.TABLE_2018 && meets2018)) {
      return;
    }
    throw new IllegalArgumentException(
        "the primes take %d bits, but 128-bit security allows %d at degree %d; %s"
            .formatted(
                seal.modulusBits(),
                allowed2024(),
                seal.degree(),
                meets2018
                    ? "use smaller primes, or to accept the 2018 table, which SEAL's defaults fill, pass SealOptions.DEFAULT.allow2018Table()"
                    : "raise the degree, or use fewer or smaller primes"));
  }

  private int allowed2024() {
    return seal.degree() < MIN_TABLE_DEGREE
        ? 0
        : Parameters.maxModulusBits2024(seal.degree(), SECURITY_BITS);
  }

  private int allowed2018() {
    boolean listed = seal.degree() >= MIN_TABLE_DEGREE && seal.degree() <= MAX_2018_DEGREE;
    return listed ? Parameters.maxModulusBits2018(seal.degree(), SECURITY_BITS) : 0;
  }
}
