package org.polyring.internal.syntax;

import java.math.BigInteger;
import org.jspecify.annotations.Nullable;
import org.polyring.internal.Text;

/**
 * An integer attribute such as {@code 17 : i32}.
 *
 * @param value the value as written, which may use the unsigned range of a signless type
 * @param type the spelling of its type
 * @param width the bits in that type
 */
public record IntegerLiteral(BigInteger value, String type, int width) {
  /** Gives {@code value} the least multiple of 64 bits that keeps its sign. */
  public static IntegerLiteral of(BigInteger value) {
    int width = (value.bitLength() / 64 + 1) * 64;
    return new IntegerLiteral(value, "i" + width, width);
  }

  /** Gives {@code value} a type, spelled as in MLIR, which must hold it. */
  public static IntegerLiteral of(BigInteger value, String type) {
    if (!type.startsWith("i") && !type.startsWith("si") && !type.startsWith("ui")) {
      throw new IllegalArgumentException("an integer cannot have the type " + Text.brief(type));
    }
    if (!fits(value, type)) {
      throw new IllegalArgumentException("the integer does not fit in %s; `: %s` would hold it"
          .formatted(type, of(value).type()));
    }
    return new IntegerLiteral(value, type, width(type));
  }

  /** Tells whether MLIR lets a literal of this integer or index type have this value. */
  public static boolean fits(BigInteger value, String type) {
    int width = width(type);
    boolean signed = value.bitLength() < width && !type.startsWith("u");
    boolean unsigned = value.signum() >= 0 && value.bitLength() <= width;
    return signed || (unsigned && !type.startsWith("s") && !type.equals("index"));
  }

  private static int width(String type) {
    return type.equals("index")
        ? Long.SIZE
        : Integer.parseInt(type, type.indexOf('i') + 1, type.length(), 10);
  }

  /** Returns the literal's bits, read in two's complement. */
  public BigInteger signed() {
    return value.bitLength() < width ? value : value.subtract(BigInteger.ONE.shiftLeft(width));
  }

  // On JDK 17, a record's own equals and hashCode would pin the class loader.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof IntegerLiteral that
        && value.equals(that.value)
        && type.equals(that.type);
  }

  @Override
  public int hashCode() {
    return 31 * value.hashCode() + type.hashCode();
  }

  @Override
  public String toString() {
    return value + " : " + type;
  }
}
