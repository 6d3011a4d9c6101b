package org.polyring.schemes;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.polyring.Parameters;
import org.polyring.schemes.internal.Bits;

/** The text of {@link RlweParameters#explain}. */
final class Account {
  private Account() {}

  static String of(RlweParameters p) {
    long[] special = p.specialPrimes();
    return String.format(
        Locale.ROOT,
        """
        %s at degree %d, with %d slots and depth %d
        Modulus: %.0f bits (%s)
        Primes: %s bits, and %s for key switching in %d digits
        %s
        Noise passes its estimate with probability 2^%.0f
        Memory: %.2f MB for a fresh ciphertext, %.2f MB for each evaluation key""",
        p.scheme,
        p.degree(),
        p.slotCount(),
        p.depth(),
        Math.ceil(p.modulusBits(p.topLevel()) + Bits.ofProduct(special, 0, special.length)),
        security(p),
        sizes(p.primes()),
        sizes(special),
        p.digitCount(p.topLevel()),
        p.explainValues(),
        Bits.of(p.failureProbability()),
        2e-6 * (p.freshLevel() + 1) * p.degree() * Long.BYTES,
        1e-6 * p.keyBytes(KeyRequest.multiplication()));
  }

  private static String security(RlweParameters p) {
    return p.securityBits() == 0
        ? "INSECURE: no table was consulted"
        : "%d-bit security allows %d"
            .formatted(
                p.securityBits(), Parameters.maxModulusBits2024(p.degree(), p.securityBits()));
  }

  private static List<Long> sizes(long[] moduli) {
    return Arrays.stream(moduli).mapToObj(q -> Math.round(Bits.of((double) q))).toList();
  }
}
