package org.polyring.schemes.tfhe;

import java.math.BigInteger;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.polyring.schemes.internal.Checks;
import org.polyring.schemes.internal.network.Wire;
import org.polyring.schemes.internal.radix.Addition;
import org.polyring.schemes.internal.radix.Columns;
import org.polyring.schemes.internal.radix.Comparison;
import org.polyring.schemes.internal.radix.Division;
import org.polyring.schemes.internal.radix.Logic;
import org.polyring.schemes.internal.radix.Shift;
import org.polyring.schemes.internal.radix.Wiring;
import org.polyring.schemes.internal.radix.Word;

/**
 * Computes on encrypted integers as Java does on an int, at any width: results wrap, and serve as
 * operands to any depth. The operands of a call must agree in width and sign, and a public operand
 * must fit them. A comparison gives a bit, for gates and {@link #select}.
 *
 * <p>A call runs its bootstraps in layers, each as one batch. Immutable and thread-safe.
 *
 * <p>Shifts and casts that keep digits whole take no bootstrap. Parameters other than the published
 * sets may have too little room for noise; a call then throws before any bootstrap runs.
 */
public final class TfheIntegerEvaluator {
  /**
   * A result that may have wrapped.
   *
   * @param overflow a bit that is 1 if it has
   */
  public record Overflowing(TfheInteger value, TfheCiphertext overflow) {}

  /** Both results of a division. */
  public record QuotientAndRemainder(TfheInteger quotient, TfheInteger remainder) {}

  private final TfheEvaluator on;

  TfheIntegerEvaluator(TfheEvaluator on) {
    this.on = on;
  }

  /** A public value as an unsigned integer, which hides nothing. */
  public TfheInteger constant(long value, int bits) {
    return constant(BigInteger.valueOf(value), bits);
  }

  /** The same, for values past a long too. */
  public TfheInteger constant(BigInteger value, int bits) {
    return constant(value, type(bits, false));
  }

  private TfheInteger constant(BigInteger value, IntegerType type) {
    return new TfheInteger(
        type, IntStream.of(type.digits(value)).mapToObj(on::constant).toList());
  }

  /** A public value as a signed integer. */
  public TfheInteger signedConstant(long value, int bits) {
    return signedConstant(BigInteger.valueOf(value), bits);
  }

  /** The same, for values past a long too. */
  public TfheInteger signedConstant(BigInteger value, int bits) {
    return constant(value, type(bits, true));
  }

  /** a + b. */
  public TfheInteger add(TfheInteger a, TfheInteger b) {
    return binary(a, b, Addition::add);
  }

  /** The same with a public b. */
  public TfheInteger add(TfheInteger a, long b) {
    return add(a, like(a, b));
  }

  /** a - b. */
  public TfheInteger subtract(TfheInteger a, TfheInteger b) {
    return binary(a, b, Addition::subtract);
  }

  /** The same with a public b. */
  public TfheInteger subtract(TfheInteger a, long b) {
    return subtract(a, like(a, b));
  }

  /** a * b. */
  public TfheInteger multiply(TfheInteger a, TfheInteger b) {
    return binary(a, b, Columns::multiply);
  }

  /** The same with a public b. */
  public TfheInteger multiply(TfheInteger a, long b) {
    return multiply(a, like(a, b));
  }

  /** a / b, rounded towards zero. If b is 0, all its bits are 1: it is -1, or the largest unsigned value. */
  public TfheInteger divide(TfheInteger a, TfheInteger b) {
    return binary(a, b, (x, y) -> Division.of(x, y).quotient());
  }

  /** The same with a public b. */
  public TfheInteger divide(TfheInteger a, long b) {
    return divide(a, like(a, b));
  }

  /** a % b, which has the sign of a. If b is 0, it is a. */
  public TfheInteger remainder(TfheInteger a, TfheInteger b) {
    return binary(a, b, (x, y) -> Division.of(x, y).remainder());
  }

  /** The same with a public b. */
  public TfheInteger remainder(TfheInteger a, long b) {
    return remainder(a, like(a, b));
  }

  /** Both of these, for the price of one. */
  public QuotientAndRemainder divideAndRemainder(TfheInteger a, TfheInteger b) {
    Computation computation = start(List.of(a, b));
    Division division = Division.of(computation.word(a), computation.word(b));
    List<TfheInteger> results = computation.runWords(division.quotient(), division.remainder());
    return new QuotientAndRemainder(results.get(0), results.get(1));
  }

  /** -x. */
  public TfheInteger negate(TfheInteger x) {
    return unary(x, Addition::negate);
  }

  /** The magnitude of x. As with {@link Math#abs(int)}, the smallest signed value stays itself. */
  public TfheInteger abs(TfheInteger x) {
    return unary(x, Addition::abs);
  }

  /** The sum of one or more, at far less cost than adding them in turn. */
  public TfheInteger sum(List<TfheInteger> terms) {
    return apply(terms, Columns::sum);
  }

  /** a + b, and whether it wrapped. */
  public Overflowing overflowingAdd(TfheInteger a, TfheInteger b) {
    return overflowing(a, b, a.bits() + 1, Addition::add);
  }

  /** a - b, and whether it wrapped. */
  public Overflowing overflowingSubtract(TfheInteger a, TfheInteger b) {
    return overflowing(a, b, a.bits() + 1, Addition::subtract);
  }

  /** a * b, and whether it wrapped. */
  public Overflowing overflowingMultiply(TfheInteger a, TfheInteger b) {
    return overflowing(a, b, 2 * a.bits(), Columns::multiply);
  }

  /** ~x, with no bootstrap. */
  public TfheInteger not(TfheInteger x) {
    return unary(x, Logic::not);
  }

  /** a &amp; b. */
  public TfheInteger and(TfheInteger a, TfheInteger b) {
    return binary(a, b, Logic::and);
  }

  /** The same with a public b. */
  public TfheInteger and(TfheInteger a, long b) {
    return and(a, like(a, b));
  }

  /** a | b. */
  public TfheInteger or(TfheInteger a, TfheInteger b) {
    return binary(a, b, Logic::or);
  }

  /** The same with a public b. */
  public TfheInteger or(TfheInteger a, long b) {
    return or(a, like(a, b));
  }

  /** a ^ b. */
  public TfheInteger xor(TfheInteger a, TfheInteger b) {
    return binary(a, b, Logic::xor);
  }

  /** The same with a public b. */
  public TfheInteger xor(TfheInteger a, long b) {
    return xor(a, like(a, b));
  }

  /** {@code x << distance}. Every distance counts modulo the width, as Java's does for an int. */
  public TfheInteger shiftLeft(TfheInteger x, int distance) {
    return shift(Shift.LEFT, x, distance);
  }

  /** The same by an encrypted distance, of any width and sign. */
  public TfheInteger shiftLeft(TfheInteger x, TfheInteger distance) {
    return shift(Shift.LEFT, x, distance);
  }

  /** {@code x >> distance}: it shifts the sign in, or zeros if x is unsigned. */
  public TfheInteger shiftRight(TfheInteger x, int distance) {
    return shift(Shift.RIGHT, x, distance);
  }

  /** The same by an encrypted distance, of any width and sign. */
  public TfheInteger shiftRight(TfheInteger x, TfheInteger distance) {
    return shift(Shift.RIGHT, x, distance);
  }

  /** {@code x >>> distance}: it shifts zeros in. */
  public TfheInteger shiftRightUnsigned(TfheInteger x, int distance) {
    return shift(Shift.RIGHT_UNSIGNED, x, distance);
  }

  /** The same by an encrypted distance, of any width and sign. */
  public TfheInteger shiftRightUnsigned(TfheInteger x, TfheInteger distance) {
    return shift(Shift.RIGHT_UNSIGNED, x, distance);
  }

  /** As {@link Integer#rotateLeft}. */
  public TfheInteger rotateLeft(TfheInteger x, int distance) {
    return shift(Shift.ROTATE_LEFT, x, distance);
  }

  /** The same by an encrypted distance, of any width and sign. */
  public TfheInteger rotateLeft(TfheInteger x, TfheInteger distance) {
    return shift(Shift.ROTATE_LEFT, x, distance);
  }

  /** As {@link Integer#rotateRight}. */
  public TfheInteger rotateRight(TfheInteger x, int distance) {
    return shift(Shift.ROTATE_RIGHT, x, distance);
  }

  /** The same by an encrypted distance, of any width and sign. */
  public TfheInteger rotateRight(TfheInteger x, TfheInteger distance) {
    return shift(Shift.ROTATE_RIGHT, x, distance);
  }

  /** Whether a equals b. */
  public TfheCiphertext equal(TfheInteger a, TfheInteger b) {
    return compare(a, b, Comparison::equal);
  }

  /** The same with a public b. */
  public TfheCiphertext equal(TfheInteger a, long b) {
    return equal(a, like(a, b));
  }

  /** Whether a differs from b. */
  public TfheCiphertext notEqual(TfheInteger a, TfheInteger b) {
    return compare(a, b, Comparison::notEqual);
  }

  /** The same with a public b. */
  public TfheCiphertext notEqual(TfheInteger a, long b) {
    return notEqual(a, like(a, b));
  }

  /** Whether a is less than b. */
  public TfheCiphertext lessThan(TfheInteger a, TfheInteger b) {
    return compare(a, b, Comparison::lessThan);
  }

  /** The same with a public b. */
  public TfheCiphertext lessThan(TfheInteger a, long b) {
    return lessThan(a, like(a, b));
  }

  /** Whether a is at most b. */
  public TfheCiphertext lessOrEqual(TfheInteger a, TfheInteger b) {
    return compare(a, b, (x, y) -> Comparison.greaterOrEqual(y, x));
  }

  /** The same with a public b. */
  public TfheCiphertext lessOrEqual(TfheInteger a, long b) {
    return lessOrEqual(a, like(a, b));
  }

  /** Whether a is greater than b. */
  public TfheCiphertext greaterThan(TfheInteger a, TfheInteger b) {
    return compare(a, b, (x, y) -> Comparison.lessThan(y, x));
  }

  /** The same with a public b. */
  public TfheCiphertext greaterThan(TfheInteger a, long b) {
    return greaterThan(a, like(a, b));
  }

  /** Whether a is at least b. */
  public TfheCiphertext greaterOrEqual(TfheInteger a, TfheInteger b) {
    return compare(a, b, Comparison::greaterOrEqual);
  }

  /** The same with a public b. */
  public TfheCiphertext greaterOrEqual(TfheInteger a, long b) {
    return greaterOrEqual(a, like(a, b));
  }

  /** The smaller of two. */
  public TfheInteger min(TfheInteger a, TfheInteger b) {
    return min(List.of(a, b));
  }

  /** The same with a public b. */
  public TfheInteger min(TfheInteger a, long b) {
    return min(a, like(a, b));
  }

  /** The smallest of one or more, by a tournament. */
  public TfheInteger min(List<TfheInteger> integers) {
    return apply(integers, Comparison::min);
  }

  /** The larger of two. */
  public TfheInteger max(TfheInteger a, TfheInteger b) {
    return max(List.of(a, b));
  }

  /** The same with a public b. */
  public TfheInteger max(TfheInteger a, long b) {
    return max(a, like(a, b));
  }

  /** The largest of one or more, by a tournament. */
  public TfheInteger max(List<TfheInteger> integers) {
    return apply(integers, Comparison::max);
  }

  /** One of two integers, by an encrypted bit. */
  public TfheInteger select(TfheCiphertext condition, TfheInteger ifOne, TfheInteger ifZero) {
    Computation computation = start(List.of(ifOne, ifZero));
    Wire bit = computation.wire(on.bit(condition));
    return computation.runWord(
        Logic.select(bit, computation.word(ifOne), computation.word(ifZero)));
  }

  /**
   * The same sign in another width. Like a cast in Java, it drops the high bits or keeps the value.
   * To change the sign too, call {@link TfheInteger#asSigned} or {@link TfheInteger#asUnsigned} on
   * the result.
   */
  public TfheInteger cast(TfheInteger x, int bits) {
    IntegerType type = type(bits, x.isSigned());
    return unary(x, word -> Wiring.cast(word, type.bits()));
  }

  /** One bit of x. The lowest has the index 0. */
  public TfheCiphertext bit(TfheInteger x, int index) {
    Checks.range("index", index, 0, x.bits() - 1);
    var computation = new Computation(on);
    return computation.run(List.of(Wiring.bit(computation.word(x), index))).get(0);
  }

  /** All bits of x, lowest first. */
  public List<TfheCiphertext> toBits(TfheInteger x) {
    var computation = new Computation(on);
    Word word = computation.word(x);
    return computation.run(
        IntStream.range(0, x.bits()).mapToObj(i -> Wiring.bit(word, i)).toList());
  }

  /** The unsigned integer of 1 to 256 bits, lowest first. */
  public TfheInteger fromBits(List<TfheCiphertext> bits) {
    Checks.range("the number of bits", bits.size(), 1, IntegerType.MAX_BITS);
    var computation = new Computation(on);
    List<Wire> wires = bits.stream().map(on::bit).map(computation::wire).toList();
    return computation.runWord(Wiring.fromBits(computation.radix, wires));
  }

  /** The unsigned integer of this width that has these {@link TfheInteger#digits}. */
  public TfheInteger fromDigits(List<TfheCiphertext> digits, int bits) {
    return new TfheInteger(type(bits, false), digits.stream().map(on::own).toList());
  }

  private IntegerType type(int bits, boolean signed) {
    return IntegerType.of(on.parameters(), bits, signed);
  }

  private TfheInteger like(TfheInteger x, long value) {
    return constant(BigInteger.valueOf(value), type(x.bits(), x.isSigned()));
  }

  private TfheInteger unary(TfheInteger x, UnaryOperator<Word> operation) {
    return apply(List.of(x), words -> operation.apply(words.get(0)));
  }

  private TfheInteger binary(TfheInteger a, TfheInteger b, BinaryOperator<Word> operation) {
    return apply(List.of(a, b), words -> operation.apply(words.get(0), words.get(1)));
  }

  private TfheInteger apply(List<TfheInteger> operands, Function<List<Word>, Word> operation) {
    Computation computation = start(operands);
    return computation.runWord(
        operation.apply(operands.stream().map(computation::word).toList()));
  }

  private TfheCiphertext compare(
      TfheInteger a, TfheInteger b, BiFunction<Word, Word, Wire> relation) {
    Computation computation = start(List.of(a, b));
    return computation
        .run(List.of(relation.apply(computation.word(a), computation.word(b))))
        .get(0);
  }

  private TfheInteger shift(Shift shift, TfheInteger x, int distance) {
    return unary(x, word -> shift.apply(word, distance));
  }

  private TfheInteger shift(Shift shift, TfheInteger x, TfheInteger distance) {
    var computation = new Computation(on);
    return computation.runWord(shift.apply(computation.word(x), computation.word(distance)));
  }

  /** Computes in a width that holds the exact result. */
  private Overflowing overflowing(
      TfheInteger a, TfheInteger b, int wide, BinaryOperator<Word> operation) {
    Computation computation = start(List.of(a, b));
    Word exact = operation.apply(
        Wiring.cast(computation.word(a), wide), Wiring.cast(computation.word(b), wide));
    Word flag = Wiring.fromBits(computation.radix, List.of(Comparison.overflows(exact, a.bits())));
    List<TfheInteger> results = computation.runWords(Wiring.cast(exact, a.bits()), flag);
    return new Overflowing(results.get(0), results.get(1).digits().get(0));
  }

  /** A computation on operands, which must be of one type. */
  private Computation start(List<TfheInteger> operands) {
    if (operands.isEmpty()) {
      throw new IllegalArgumentException("there are no integers; give at least one");
    }
    TfheInteger first = operands.get(0);
    for (TfheInteger other : operands) {
      on.own(other.digits().get(0));
      if (other.bits() != first.bits()) {
        throw new IllegalArgumentException(
            "the integers have %d and %d bits; their widths must agree, so cast one"
                .formatted(first.bits(), other.bits()));
      }
      if (other.isSigned() != first.isSigned()) {
        throw new IllegalArgumentException(
            "one integer is signed and another unsigned; make them agree with asSigned or asUnsigned");
      }
    }
    return new Computation(on);
  }
}
