package org.polyring.cli;

import static org.polyring.internal.Limits.MAX_BITS;

import java.math.BigInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Integers as papers write them: sums of products of powers, such as {@code 15*2^27+1}. */
final class IntegerExpression implements ITypeConverter<BigInteger> {
  /** No integer of {@code MAX_BITS} bits has more decimal digits. */
  static final int MAX_DIGITS = (int) (MAX_BITS * Math.log10(2)) + 1;

  private static final Pattern POWER =
      Pattern.compile("\\s*([-+*]?)\\s*(\\d+)\\s*(?:(?:\\^|\\*\\*)\\s*(\\d+)\\s*)?");

  @Override
  public BigInteger convert(String text) {
    BigInteger sum = BigInteger.ZERO;
    BigInteger term = BigInteger.ZERO;
    Matcher matcher = POWER.matcher(text);
    int at = 0;
    do {
      if (!matcher.region(at, text.length()).lookingAt()
          || matcher.group(1).equals(at == 0 ? "*" : "")) {
        throw new TypeConversionException(
            "expected an integer, written like 12289, 2**64 or 2^61-1");
      }
      BigInteger power = literal(matcher.group(2));
      if (matcher.group(3) != null) {
        power = power(power, literal(matcher.group(3)));
      }
      if (matcher.group(1).equals("*")) {
        term = term.multiply(power);
      } else {
        sum = sum.add(term);
        term = matcher.group(1).equals("-") ? power.negate() : power;
      }
      // One bit of slack lets 2^16384-1 through; the ring checks the exact limit.
      checkSize(term.bitLength() <= MAX_BITS + 1);
      at = matcher.end();
    } while (at < text.length());
    return sum.add(term);
  }

  private static BigInteger literal(String digits) {
    checkSize(digits.length() <= MAX_DIGITS);
    return new BigInteger(digits);
  }

  private static BigInteger power(BigInteger base, BigInteger exponent) {
    checkSize(
        exponent.bitLength() < 31 && (base.bitLength() - 1) * exponent.longValue() <= MAX_BITS);
    return base.pow(exponent.intValue());
  }

  private static void checkSize(boolean fits) {
    if (!fits) {
      throw new TypeConversionException("the limit for an integer is " + MAX_BITS + " bits");
    }
  }

  /** The same notation for a degree. */
  static final class AsInt implements ITypeConverter<Integer> {
    @Override
    public Integer convert(String text) {
      BigInteger value = new IntegerExpression().convert(text);
      if (value.bitLength() >= Integer.SIZE) {
        throw new TypeConversionException("a degree lies between 1 and 2^20");
      }
      return value.intValue();
    }
  }
}
