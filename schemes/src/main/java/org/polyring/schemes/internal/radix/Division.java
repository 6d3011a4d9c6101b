package org.polyring.schemes.internal.radix;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.polyring.schemes.internal.network.Wire;

/**
 * Long division, a digit at a time. The quotient is rounded towards zero, and the remainder has the
 * dividend's sign. A divisor of zero gives a quotient of all ones, and leaves the dividend.
 */
public record Division(Word quotient, Word remainder) {
  public static Division of(Word a, Word b) {
    Radix radix = a.radix();
    Division magnitudes =
        unsigned(Addition.abs(a).withSign(false), Addition.abs(b).withSign(false));
    Wire negative = Addition.isNegative(a);
    Wire differ = radix.map(negative, Addition.isNegative(b), (x, y) -> x ^ y);
    Wire nonzero = Comparison.notEqual(b, b.withValue(BigInteger.ZERO));
    return new Division(
        Addition.negateIf(radix.map(differ, nonzero, (x, y) -> x & y), magnitudes.quotient)
            .withSign(a.signed()),
        Addition.negateIf(negative, magnitudes.remainder).withSign(a.signed()));
  }

  private static Division unsigned(Word a, Word b) {
    Radix radix = a.radix();
    List<Word> multiples = multiples(b);
    int remainderDigits = remainderDigits(b);
    Wire[] quotient = new Wire[a.length()];
    List<Wire> rest = new ArrayList<>();
    for (int place = a.length() - 1; place >= 0; place--) {
      rest.add(0, a.digit(place));
      Word partial = Word.of(radix, rest);
      Word wide = Wiring.cast(partial, multiples.get(0).bits());
      List<Wire> fits =
          multiples.stream().map(m -> Comparison.greaterOrEqual(wide, m)).toList();
      quotient[place] = radix.low(radix.sum(fits));
      rest = new ArrayList<>(Addition.subtract(partial, largestFitting(multiples, fits, partial))
          .digits()
          .subList(0, Math.min(rest.size(), remainderDigits)));
    }
    return new Division(
        a.withDigits(i -> quotient[i]), Wiring.cast(Word.of(radix, rest), a.bits()));
  }

  /** The divisor times each digit but zero, with room for that. */
  private static List<Word> multiples(Word b) {
    Word once = Wiring.cast(b, (b.length() + 1) * b.radix().digitBits);
    if (b.radix().base == 2) {
      return List.of(once);
    }
    Word twice = Wiring.shiftLeft(once, 1);
    return List.of(once, twice, Addition.add(once, twice));
  }

  /** The last multiple whose bit is 1, or else zero, in the width of another word. */
  private static Word largestFitting(List<Word> multiples, List<Wire> fits, Word like) {
    Radix radix = like.radix();
    List<Wire> conditions = new ArrayList<>(fits);
    for (int k = 0; k + 1 < fits.size(); k++) {
      conditions.set(k, fits.get(k).plus(fits.get(k + 1), -1).within(0, 1));
    }
    return like.withDigits(
        i -> radix.choose(conditions, multiples.stream().map(m -> m.digit(i)).toList()));
  }

  /** A remainder is no longer than the divisor, unless that is zero. */
  private static int remainderDigits(Word b) {
    boolean mayBeZero = b.digits().stream().allMatch(digit -> digit.smallest() == 0);
    int length = b.length();
    while (!mayBeZero && b.digit(length - 1).largest() == 0) {
      length--;
    }
    return length;
  }
}
