package org.polyring.schemes.internal.base;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.polyring.schemes.RlweParameters;
import org.polyring.schemes.internal.Bits;
import org.polyring.schemes.internal.chain.Chain;
import org.polyring.schemes.internal.chain.Security;
import org.polyring.schemes.internal.rules.Rules;

/** The text of {@link RlweParameters#explain}. */
final class Account {
  private Account() {}

  static String of(String scheme, Rules rules, Security security, String values) {
    Chain chain = rules.chain;
    int top = chain.topLevel();
    return String.format(
        Locale.ROOT,
        """
        %s at degree %d, with %d slots and depth %d
        Modulus: %.0f bits (%s)
        Primes: %s bits%s, and %s for key switching in %d digits
        %s
        Noise passes its estimate with probability 2^%.0f
        Memory: %.2f MB for a fresh ciphertext, %.2f MB for each evaluation key""",
        scheme,
        chain.degree(),
        rules.slotCount(),
        rules.depth(),
        Math.ceil(chain.modulusBits(top) + chain.special().bits()),
        security.isInsecure()
            ? "INSECURE: no table was consulted"
            : "%d-bit security allows %d"
                .formatted(security.bits(), (int) security.allowedBits(chain.degree())),
        sizes(chain.primes()),
        chain.guard().length == 0 ? "" : " over a guard of " + sizes(chain.guard()),
        sizes(chain.special().primes()),
        chain.digitCount(top),
        values,
        Bits.of(security.failureProbability()),
        1e-6 * chain.polynomialBytes(2L * chain.limbs(rules.freshLevel())),
        1e-6 * chain.keyBytes(rules.freshLevel()));
  }

  private static List<Long> sizes(long[] moduli) {
    return Arrays.stream(moduli).mapToObj(q -> Math.round(Bits.of((double) q))).toList();
  }
}
