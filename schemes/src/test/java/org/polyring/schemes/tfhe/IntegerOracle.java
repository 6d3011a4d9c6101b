package org.polyring.schemes.tfhe;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.math.BigInteger;
import java.util.List;
import org.polyring.schemes.tfhe.TfheIntegerEvaluator.Overflowing;

/** Holds each operation on two encrypted integers to {@link BigInteger}'s on their values. */
final class IntegerOracle {
  private final Party party;
  private final TfheIntegerEvaluator on;
  private final TfheInteger x;
  private final TfheInteger y;
  private final BigInteger a;
  private final BigInteger b;
  private final int bits;

  IntegerOracle(Party party, TfheIntegerEvaluator on, TfheInteger x, TfheInteger y) {
    this.party = party;
    this.on = on;
    this.x = x;
    this.y = y;
    a = value(x);
    b = value(y);
    bits = x.bits();
  }

  static BigInteger wrap(BigInteger value, int bits, boolean signed) {
    BigInteger half = signed ? ONE.shiftLeft(bits - 1) : ZERO;
    return value.add(half).mod(ONE.shiftLeft(bits)).subtract(half);
  }

  void all() {
    cheap();
    products();
    overflowingProduct();
    divisions();
    encryptedShifts();
  }

  void cheap() {
    sums();
    logic();
    comparisons();
  }

  private void sums() {
    expect("+", a.add(b), on.add(x, y));
    expect("-", a.subtract(b), on.subtract(x, y));
    expect("negate", a.negate(), on.negate(x));
    expect("abs", a.abs(), on.abs(x));
    expect("sum", a.add(b).shiftLeft(2).subtract(b), on.sum(List.of(x, y, x, x, y, y, x)));
    expect("+", a.add(b), on.overflowingAdd(x, y));
    expect("-", a.subtract(b), on.overflowingSubtract(x, y));
  }

  private void logic() {
    expect("~", a.not(), on.not(x));
    expect("&", a.and(b), on.and(x, y));
    expect("|", a.or(b), on.or(x, y));
    expect("^", a.xor(b), on.xor(x, y));
  }

  private void comparisons() {
    int order = a.compareTo(b);
    expect("==", order == 0, on.equal(x, y));
    expect("!=", order != 0, on.notEqual(x, y));
    expect("<=", order <= 0, on.lessOrEqual(x, y));
    expect(">", order > 0, on.greaterThan(x, y));
    expect(">=", order >= 0, on.greaterOrEqual(x, y));
    TfheCiphertext less = on.lessThan(x, y);
    expect("<", order < 0, less);
    expect("select", a.min(b), on.select(less, x, y));
    expect("min", a.min(b), on.min(x, y));
    expect("max", a.max(b), on.max(x, y));
  }

  void products() {
    expect("*", a.multiply(b), on.multiply(x, y));
  }

  void overflowingProduct() {
    expect("*", a.multiply(b), on.overflowingMultiply(x, y));
  }

  void divisions() {
    var both = on.divideAndRemainder(x, y);
    expect("/", b.signum() == 0 ? ONE.negate() : a.divide(b), both.quotient());
    expect("%", b.signum() == 0 ? a : a.remainder(b), both.remainder());
  }

  void encryptedShifts() {
    int k = b.mod(BigInteger.valueOf(bits)).intValue();
    expect("<<", a.shiftLeft(k), on.shiftLeft(x, y));
    expect(">>", a.shiftRight(k), on.shiftRight(x, y));
    expect(">>>", wrap(a, bits, false).shiftRight(k), on.shiftRightUnsigned(x, y));
    expect("rotateLeft", rotated(k), on.rotateLeft(x, y));
    expect("rotateRight", rotated(bits - k), on.rotateRight(x, y));
  }

  void clearShifts(int distance) {
    int k = Math.floorMod(distance, bits);
    expect("<< " + k, a.shiftLeft(k), on.shiftLeft(x, distance));
    expect(">> " + k, a.shiftRight(k), on.shiftRight(x, distance));
    expect(">>> " + k, wrap(a, bits, false).shiftRight(k), on.shiftRightUnsigned(x, distance));
    expect("rotateLeft " + k, rotated(k), on.rotateLeft(x, distance));
    expect("rotateRight " + k, rotated(bits - k), on.rotateRight(x, distance));
  }

  void casts(int width) {
    TfheInteger cast = on.cast(x, width);
    assertEquals(width, cast.bits());
    assertEquals(wrap(a, width, x.isSigned()), value(cast), () -> what("cast " + width));
  }

  void bits() {
    List<TfheCiphertext> all = on.toBits(x);
    for (int i = 0; i < bits; i++) {
      expect("bit " + i, a.testBit(i), all.get(i));
    }
    expect("top bit", a.testBit(bits - 1), on.bit(x, bits - 1));
    assertEquals(wrap(a, bits, false), value(on.fromBits(all)));
    assertEquals(wrap(a, bits, true), value(on.fromDigits(x.digits(), bits).asSigned()));
  }

  private BigInteger rotated(int k) {
    BigInteger word = wrap(a, bits, false);
    return word.shiftLeft(k).or(word.shiftRight(bits - k));
  }

  private BigInteger value(TfheInteger integer) {
    return party.tfhe.decryptBigInteger(integer, party.key);
  }

  private void expect(String operation, BigInteger exact, TfheInteger result) {
    assertEquals(x.type, result.type, () -> what(operation));
    assertEquals(wrap(exact, bits, x.isSigned()), value(result), () -> what(operation));
  }

  private void expect(String operation, BigInteger exact, Overflowing result) {
    expect(operation, exact, result.value());
    expect(
        operation + " overflow", !exact.equals(wrap(exact, bits, x.isSigned())), result.overflow());
  }

  private void expect(String operation, boolean truth, TfheCiphertext result) {
    assertEquals(truth ? 1 : 0, party.decrypt(result), () -> what(operation));
  }

  private String what(String operation) {
    return "%s of %d and %d, each %s".formatted(operation, a, b, x.type);
  }
}
