package org.polyring.ir.internal.netlist;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import org.polyring.ir.internal.model.Op;
import org.polyring.ir.internal.netlist.Gate.Arithmetic;
import org.polyring.schemes.tfhe.TfheCiphertext;
import org.polyring.schemes.tfhe.TfheInteger;
import org.polyring.schemes.tfhe.TfheIntegerEvaluator;

/** Adds one op's arithmetic to a netlist, and bounds each result. Two operands have one width. */
public record Words(Netlist netlist, Op op) {
  private interface Unary extends BiFunction<TfheIntegerEvaluator, TfheInteger, TfheInteger> {}

  private interface Binary<T> {
    T apply(TfheIntegerEvaluator on, TfheInteger a, TfheInteger b);
  }

  public Word add(Word a, Word b) {
    return binary(a, b, a.largest().add(b.largest()), TfheIntegerEvaluator::add);
  }

  public Word subtract(Word a, Word b) {
    return binary(a, b, Word.ones(a.width()), TfheIntegerEvaluator::subtract);
  }

  public Word multiply(Word a, Word b) {
    return binary(a, b, a.largest().multiply(b.largest()), TfheIntegerEvaluator::multiply);
  }

  public Word and(Word a, Word b) {
    return binary(a, b, a.largest().min(b.largest()), TfheIntegerEvaluator::and);
  }

  public Word or(Word a, Word b) {
    return binary(a, b, bitsOfEither(a, b), TfheIntegerEvaluator::or);
  }

  public Word xor(Word a, Word b) {
    return binary(a, b, bitsOfEither(a, b), TfheIntegerEvaluator::xor);
  }

  private static BigInteger bitsOfEither(Word a, Word b) {
    return Word.ones(a.largest().max(b.largest()).bitLength());
  }

  public Word not(Word x) {
    return Word.of(x.width(), Word.ones(x.width()), i -> Sum.of(Word.largestDigit(x.width(), i))
        .plus(-1, x.digits().get(i)));
  }

  public Word min(Word a, Word b, boolean signed) {
    BigInteger largest = signed ? a.largest().max(b.largest()) : a.largest().min(b.largest());
    return binary(a, b, largest, (on, x, y) -> on.min(read(x, signed), read(y, signed)));
  }

  public Word max(Word a, Word b, boolean signed) {
    // A signed maximum is not negative if either operand is not.
    BigInteger largest = signed && !(a.mayBeNegative() && b.mayBeNegative())
        ? Word.ones(a.width() - 1)
        : a.largest().max(b.largest());
    return binary(a, b, largest, (on, x, y) -> on.max(read(x, signed), read(y, signed)));
  }

  public Word shiftLeft(Word x, int amount) {
    return amount >= x.width()
        ? Word.constant(x.width(), ZERO)
        : unary(x, x.width(), x.largest().shiftLeft(amount), (on, y) -> on.shiftLeft(y, amount));
  }

  public Word shiftRight(Word x, int amount, boolean signed) {
    BigInteger largest = signed ? Word.ones(x.width()) : x.largest().shiftRight(amount);
    int distance = Math.min(amount, x.width() - 1);
    return unary(x, x.width(), largest, (on, y) -> on.shiftRight(read(y, signed), distance));
  }

  public Word cast(Word x, int width, boolean signed) {
    if (!signed && (width >= x.width() || width % Word.DIGIT_BITS == 0)) {
      return Word.of(width, x.largest(), x.digits()::get);
    }
    BigInteger largest = signed ? Word.ones(width) : x.largest();
    return unary(x, width, largest, (on, y) -> on.cast(read(y, signed), width));
  }

  /** Returns a word of one bit. */
  public Word compare(Predicate predicate, Word a, Word b) {
    Binary<TfheCiphertext> relation =
        switch (predicate) {
          case EQ -> TfheIntegerEvaluator::equal;
          case NE -> TfheIntegerEvaluator::notEqual;
          case SLT, ULT -> TfheIntegerEvaluator::lessThan;
          case SLE, ULE -> TfheIntegerEvaluator::lessOrEqual;
          case SGT, UGT -> TfheIntegerEvaluator::greaterThan;
          case SGE, UGE -> TfheIntegerEvaluator::greaterOrEqual;
        };
    boolean signed = predicate.isSigned();
    return gate(
        List.of(a, b),
        1,
        ONE,
        (on, x) -> on.fromDigits(
            List.of(relation.apply(on, read(x.get(0), signed), read(x.get(1), signed))), 1));
  }

  /** Returns the first choice if the condition is 1, and for any other value the second. */
  public Word select(Word condition, Word ifOne, Word otherwise) {
    Word bit = condition.width() == 1
        ? condition
        : compare(Predicate.EQ, condition, Word.constant(condition.width(), ONE));
    return gate(
        List.of(bit, ifOne, otherwise),
        ifOne.width(),
        ifOne.largest().max(otherwise.largest()),
        (on, x) -> on.select(x.get(0).digits().get(0), x.get(1), x.get(2)));
  }

  private static TfheInteger read(TfheInteger x, boolean signed) {
    return signed ? x.asSigned() : x;
  }

  private Word unary(Word x, int width, BigInteger largest, Unary call) {
    return gate(List.of(x), width, largest, (on, all) -> call.apply(on, all.get(0)));
  }

  private Word binary(Word a, Word b, BigInteger largest, Binary<TfheInteger> call) {
    return gate(
        List.of(a, b), a.width(), largest, (on, all) -> call.apply(on, all.get(0), all.get(1)));
  }

  private Word gate(
      List<Word> operands,
      int width,
      BigInteger largest,
      BiFunction<TfheIntegerEvaluator, List<TfheInteger>, TfheInteger> call) {
    var outputs = new ArrayList<Wire>();
    Word result = Word.of(width, largest, i -> {
      outputs.add(netlist.newDigit(Word.largestDigit(width, i)));
      return Sum.of(outputs.get(i));
    });
    if (!outputs.isEmpty()) {
      netlist.add(new Arithmetic(op, operands, call, List.copyOf(outputs)));
    }
    return result;
  }
}
