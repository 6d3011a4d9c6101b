package org.polyring.cli;

import java.math.BigInteger;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.polyring.IntPolynomial;
import org.polyring.Poly;
import org.polyring.Ring;

/**
 * Reads an element of a ring as a person types it, or as PARI or SymPy prints it. Those two name
 * the moduli, which must then be the ring's. What they add is blanked out, not removed, so that an
 * error's column is still right.
 */
final class PolynomialText {
  /** A coefficient: PARI's {@code Mod(3, 97)} and SymPy's {@code 3 mod 97}. */
  private static final Pattern RESIDUE =
      Pattern.compile("Mod\\((-?\\d++), *+(\\d++)\\)|(?<=\\d) mod (\\d++)");

  private static final Pattern PARI = Pattern.compile("\\s*+Mod\\(([^(),]++),([^(),]++)\\)\\s*+");
  private static final Pattern SYMPY_IDEAL = Pattern.compile("([^<]+?)\\+ <([^<>]++)>\\s*+");
  private static final Pattern SYMPY_POLY = Pattern.compile("""
          \\s*+ Poly\\( ([^(),]++) ,\\ *+ \\w++ ,\\ *+
          (?: domain='(?:ZZ|QQ)' | modulus=(\\d++) ) \\) \\s*+
          """, Pattern.COMMENTS);

  private PolynomialText() {}

  static Poly read(String text, Ring ring) {
    String plain = withoutResidues(text, ring);
    Matcher poly = SYMPY_POLY.matcher(plain);
    if (poly.matches()) {
      if (poly.group(2) != null) {
        checkModulus(poly.group(2), ring);
      }
      return group(poly, 1, ring);
    }
    Matcher quotient = (plain.contains("Mod(") ? PARI : SYMPY_IDEAL).matcher(plain);
    if (!quotient.matches()) {
      return ring.fromPolynomial(IntPolynomial.parse(plain));
    }
    if (!group(quotient, 2, ring).equals(ring.zero())) {
      throw new IllegalArgumentException(
          "the text names another polynomial modulus than the ring's; give that ring, or lift it");
    }
    return group(quotient, 1, ring);
  }

  /** Whether a value modulo {@code modulus} has one meaning in the ring. */
  static boolean fits(BigInteger modulus, Ring ring) {
    return ring.constant(modulus).equals(ring.zero());
  }

  private static String withoutResidues(String text, Ring ring) {
    return RESIDUE.matcher(text).replaceAll(part -> {
      boolean pari = part.group(1) != null;
      checkModulus(part.group(pari ? 2 : 3), ring);
      String value = pari ? part.group(1) : "";
      return value + " ".repeat(part.group().length() - value.length());
    });
  }

  private static void checkModulus(String digits, Ring ring) {
    if (digits.length() > IntegerExpression.MAX_DIGITS || !fits(new BigInteger(digits), ring)) {
      throw new IllegalArgumentException(
          "the text names the modulus %s, which is not the ring's; give that ring, or lift it"
              .formatted(digits));
    }
  }

  private static Poly group(MatchResult match, int group, Ring ring) {
    return ring.fromPolynomial(
        IntPolynomial.parse(" ".repeat(match.start(group)) + match.group(group)));
  }
}
