package org.polyring.ir;

import static java.util.stream.Collectors.joining;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.polyring.CoefficientType;
import org.polyring.ir.internal.dialect.lwe.LweTypes.CiphertextType;
import org.polyring.ir.internal.model.Cells;
import org.polyring.ir.internal.model.MemRefType;
import org.polyring.ir.internal.model.Messages;
import org.polyring.ir.internal.model.RankedTensorType;
import org.polyring.ir.internal.model.ScalarType;
import org.polyring.ir.internal.model.Types;
import org.polyring.ir.internal.model.ValueType;
import org.polyring.ir.internal.netlist.Netlist;
import org.polyring.ir.internal.netlist.Sum;
import org.polyring.ir.internal.netlist.Word;
import org.polyring.ir.internal.scheme.Session;
import org.polyring.ir.internal.value.Memory;

/**
 * An encrypted parameter or result of a cggi function, and the way between the caller's integers and
 * its digits. A digit is what one ciphertext holds: a bit, or two bits of a word.
 */
final class TfhePort {
  private final ValueType type;

  /** The type with a tensor for a memref. */
  private final ValueType contents;

  private final boolean words;

  /** The bits of a word, and 1 for a bit. */
  private final int width;

  /** What the user has said that it was before HEIR compiled it. */
  private final @Nullable ValueType named;

  TfhePort(ValueType type, boolean words, @Nullable ValueType named) {
    this.type = type;
    this.contents = contents(type);
    if (!(Types.element(contents) instanceof CiphertextType element)) {
      throw new IllegalArgumentException("the ciphertexts of " + Messages.brief(type)
          + " need a static shape and the default layout");
    }
    this.words = words;
    this.width = words ? element.plain().width() : 1;
    this.named = named == null ? null : contents(named);
    if (this.named != null && !describes(this.named)) {
      throw new IllegalArgumentException(
          "the source type is %s, but the program has %s; %s would fit"
              .formatted(Messages.brief(named), summary(), Messages.brief(suggestion())));
    }
  }

  /** Returns the tensor type of a memref with a static shape and the default layout, and any other type itself. */
  static ValueType contents(ValueType type) {
    if (type instanceof MemRefType memref && memref.layout() == null) {
      List<Integer> shape = memref.shape();
      return shape == null || shape.contains(-1)
          ? type
          : new RankedTensorType(shape, memref.element());
    }
    return type;
  }

  /** An integer's bits lie along a last axis, or the bits of all lie along the only one. */
  private boolean describes(ValueType source) {
    if (!(Types.kind(source) instanceof CoefficientType.Int integer)) {
      return false;
    }
    List<Integer> shape = Types.shape(contents);
    if (shape.equals(Types.shape(source)) && integer.width() == width) {
      return true;
    }
    var withBits = new ArrayList<>(Types.shape(source));
    withBits.add(integer.width());
    return !words
        && (shape.equals(withBits)
            || (shape.size() == 1 && shape.get(0) == (long) Types.size(source) * integer.width()));
  }

  private String summary() {
    List<Integer> shape = Types.shape(contents);
    String element = words ? "word" : "bit";
    return shape.isEmpty()
        ? "one " + element
        : Messages.brief(shape.stream().map(String::valueOf).collect(joining(" by "))) + " "
            + element + "s";
  }

  private ValueType suggestion() {
    List<Integer> shape = Types.shape(contents);
    int last = shape.isEmpty() ? 0 : shape.get(shape.size() - 1);
    if (words || last < 1 || last > Word.MAX_WIDTH) {
      return integers(width);
    }
    var number = new ScalarType(CoefficientType.integer(last));
    return shape.size() == 1
        ? number
        : new RankedTensorType(shape.subList(0, shape.size() - 1), number);
  }

  private ValueType integers(int bits) {
    return Types.like(contents, new ScalarType(CoefficientType.integer(bits)));
  }

  private int digitBits() {
    return words ? Word.DIGIT_BITS : 1;
  }

  private int digitsIn(int bits) {
    return words ? Word.digitCount(bits) : bits;
  }

  int digitCount() {
    return Types.size(contents) * digitsIn(width);
  }

  /** Returns the largest value of each digit of an argument. */
  IntStream largestDigits() {
    return IntStream.range(0, digitCount()).map(i -> Word.largestDigit(width, i % digitsIn(width)));
  }

  /** Returns the digits of an argument. */
  IntStream digits(Object given, Importer importer) {
    Cells numbers = numbers(given, importer);
    int each = digitsIn(numbers.width());
    return IntStream.range(0, digitCount()).map(i -> {
      BigInteger bits = numbers.unsigned(0, i / each);
      return words ? Word.digit(bits, i % each) : bits.testBit(i % each) ? 1 : 0;
    });
  }

  private Cells numbers(Object given, Importer importer) {
    try {
      return (Cells) importer.value(given, named == null ? integers(width) : named);
    } catch (IllegalArgumentException e) {
      if (named != null || suggestion().equals(integers(width))) {
        throw e;
      }
      throw new IllegalArgumentException(
          "%s; give %s, lowest first, or name a source type such as %s with --types (in Java, Options.sourceTypes)"
              .formatted(e.getMessage(), summary(), Messages.brief(suggestion())),
          e);
    }
  }

  /** Takes this port's digits, and returns its result laid out as in JSON. */
  Object result(Iterator<Long> digits) {
    // A bit without a name may be a sum of bits.
    ValueType source = named != null ? named : integers(words ? width : Byte.SIZE);
    int each = digitCount() / Math.max(1, Types.size(source));
    Cells numbers = Cells.ofIntegers(source, i -> number(digits, each));
    return Exporter.nested(i -> Numbers.load(numbers, i), Types.shape(source), 0, 0);
  }

  private BigInteger number(Iterator<Long> digits, int count) {
    BigInteger number = BigInteger.ZERO;
    for (int i = 0; i < count; i++) {
      long digit = digits.next();
      if (digit < 0 || digit > (words ? Word.largestDigit(width, i) : Sum.LARGEST)) {
        throw new IllegalArgumentException(
            "a ciphertext holds a value that this function never gives");
      }
      if (!words && named != null && digit > 1) {
        throw new IllegalArgumentException(
            "it holds a sum where its source type has a bit; leave the types out to see it");
      }
      number = number.or(BigInteger.valueOf(digit).shiftLeft(i * digitBits()));
    }
    return number;
  }

  /** Adds this parameter's inputs to a netlist, and returns the value that the function takes. */
  Object input(Netlist netlist) {
    Cells cells = Cells.ofElements(
        Types.element(contents),
        Types.size(contents),
        i -> words ? Word.input(width, netlist) : netlist.input(1));
    if (type instanceof MemRefType) {
      return new Memory(Types.shape(contents), cells);
    }
    return type instanceof RankedTensorType ? cells : cells.get(0);
  }

  /** Returns the digits of a value that the function gave. */
  List<Sum> outputs(Object value) {
    Object held = value instanceof Memory memory ? memory.read() : value;
    List<Object> elements =
        held instanceof Cells cells ? Numbers.view(cells.size(), cells::get) : List.of(held);
    return elements.stream()
        .flatMap(element -> words
            ? Session.defined(element, Word.class).digits().stream()
            : List.of(Session.defined(element, Sum.class)).stream())
        .toList();
  }
}
