package org.polyring.ir;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;
import static java.util.stream.Collectors.joining;

import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** In HEIR's data type Integer: every op on words, at odd widths too. */
final class RandomWordProgram extends RandomCggiProgram {
  private static final List<Integer> WIDTHS = List.of(1, 2, 3, 4, 7, 8, 12);

  private static final Map<String, BinaryOperator<BigInteger>> WRAPPING = Map.of(
      "add", BigInteger::add,
      "sub", BigInteger::subtract,
      "mul", BigInteger::multiply,
      "and", BigInteger::and,
      "or", BigInteger::or,
      "xor", BigInteger::xor);

  /** An operand that may be clear. */
  private record Operand(String name, String type, Function<List<BigInteger>, BigInteger> bits) {}

  /** The option that the program is run with. Some ops are marked otherwise. */
  final boolean signed;

  RandomWordProgram(long seed, int ops) {
    super(seed);
    signed = random.nextBoolean();
    int width = any(WIDTHS);
    List.of(width, width, any(WIDTHS)).forEach(this::parameter);
    cast();
    for (int i = 0; i < ops; i++) {
      switch (random.nextInt(12)) {
        case 0, 1, 2 -> wrapping();
        case 3, 4 -> cast();
        case 5 -> extreme();
        case 6, 7 -> comparison();
        case 8 -> shift();
        case 9 -> choice();
        case 10 -> selector();
        default -> constant();
      }
    }
  }

  static BigInteger read(BigInteger bits, int width, boolean signed) {
    return signed && bits.testBit(width - 1) ? bits.subtract(ONE.shiftLeft(width)) : bits;
  }

  private void wrap(String op, int width, Function<List<BigInteger>, BigInteger> meaning) {
    add(op, width, known -> meaning.apply(known).mod(ONE.shiftLeft(width)));
  }

  private Value like(Value model) {
    return any(values.stream().filter(value -> value.width() == model.width()).toList());
  }

  private Operand second(Value first, boolean mayBeClear) {
    if (mayBeClear && random.nextInt(3) == 0) {
      var bits = new BigInteger(first.width(), random);
      String type = "i" + first.width();
      return new Operand(clear("arith.constant " + bits + " : " + type), type, known -> bits);
    }
    Value other = like(first);
    return new Operand(other.name(), other.type(), known -> of(other, known));
  }

  private String mark(boolean isSigned) {
    return isSigned == signed ? "" : isSigned ? "polyring.signed" : "polyring.unsigned";
  }

  private static String binary(String name, Value a, Operand b, String attributes, int width) {
    return "cggi.%s %s, %s %s : (%s, %s) -> !c%d"
        .formatted(name, a.name(), b.name(), attributes, a.type(), b.type(), width);
  }

  private void wrapping() {
    String name = any(WRAPPING.keySet().stream().sorted().toList());
    boolean bitwise = List.of("and", "or", "xor").contains(name);
    Value a = any(values);
    Operand b = second(a, !bitwise);
    wrap(
        bitwise
            ? "cggi.%s %s, %s : %s".formatted(name, a.name(), b.name(), a.type())
            : binary(name, a, b, "", a.width()),
        a.width(),
        known -> WRAPPING.get(name).apply(of(a, known), b.bits().apply(known)));
  }

  private void cast() {
    Value x = any(values);
    int width = any(WIDTHS);
    boolean sign = random.nextBoolean();
    wrap(
        "cggi.cast %s {%s} : %s to !c%d".formatted(x.name(), mark(sign), x.type(), width),
        width,
        known -> read(of(x, known), x.width(), sign));
  }

  private void extreme() {
    Value a = any(values);
    Operand b = second(a, true);
    boolean sign = random.nextBoolean();
    boolean larger = random.nextBoolean();
    wrap(
        binary(larger ? "max" : "min", a, b, "{" + mark(sign) + "}", a.width()),
        a.width(),
        known -> {
          BigInteger x = read(of(a, known), a.width(), sign);
          BigInteger y = read(b.bits().apply(known), a.width(), sign);
          return larger ? x.max(y) : x.min(y);
        });
  }

  private void comparison() {
    List<String> names =
        List.of("eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge");
    Value a = any(values);
    Operand b = second(a, true);
    int code = random.nextInt(names.size());
    String name = names.get(code);
    String op = code < 2 && random.nextBoolean()
        ? binary(code == 0 ? "eq" : "neq", a, b, "", 1)
        : binary(
            "cmp",
            a,
            b,
            any(List.of(
                "{predicate = " + code + " : i64}",
                "<predicate = " + name + ">",
                "<predicate = " + code + ">")),
            1);
    wrap(op, 1, known -> {
      boolean sign = name.startsWith("s");
      int order = read(of(a, known), a.width(), sign)
          .compareTo(read(b.bits().apply(known), a.width(), sign));
      boolean holds =
          switch (name.substring(name.length() - 2)) {
            case "eq" -> order == 0;
            case "ne" -> order != 0;
            case "lt" -> order < 0;
            case "le" -> order <= 0;
            case "gt" -> order > 0;
            default -> order >= 0;
          };
      return holds ? ONE : ZERO;
    });
  }

  private void shift() {
    Value x = any(values);
    int amount = random.nextInt(x.width() + 2);
    boolean left = random.nextBoolean();
    wrap(
        "cggi.%s %s {shiftAmount = %d : index} : (%s) -> %<s"
            .formatted(left ? "sshl" : "sshr", x.name(), amount, x.type()),
        x.width(),
        known -> read(of(x, known), x.width(), signed).shiftLeft(left ? amount : -amount));
  }

  private void choice() {
    Value condition = any(
        values.stream().filter(x -> x.width() <= 2 || x.equals(values.get(0))).toList());
    Value ifOne = any(values);
    List<Value> in = List.of(condition, ifOne, like(ifOne));
    wrap(
        "cggi.cmux %s : (%s) -> %s".formatted(names(in), types(in), ifOne.type()),
        ifOne.width(),
        known -> of(in.get(of(condition, known).equals(ONE) ? 1 : 2), known));
  }

  private void selector() {
    List<Value> narrow =
        values.stream().filter(x -> x.width() <= 3 || x.equals(values.get(0))).toList();
    List<Value> in =
        Stream.generate(() -> any(narrow)).limit(1 + random.nextInt(3)).toList();
    int[] weights = random.ints(in.size(), -1, 5).toArray();
    int[] entries = random.ints(1 + random.nextInt(36), -128, 128).toArray();
    int width = any(WIDTHS);
    wrap(
        "cggi.selector_lut_lincomb %s {coefficients = %s, lookup_tables = %s} : (%s) -> !c%d"
            .formatted(names(in), array(weights), array(entries), types(in), width),
        width,
        known -> {
          int x = IntStream.range(0, in.size())
              .map(i -> weights[i] * of(in.get(i), known).intValue())
              .sum();
          int entry = x >= 0 && x < entries.length ? entries[x] : 0;
          return BigInteger.valueOf(signed ? entry : entry & 0xFF);
        });
  }

  private static String array(int[] items) {
    return IntStream.of(items).mapToObj(String::valueOf).collect(joining(", ", "array<i8: ", ">"));
  }

  private void constant() {
    int width = any(values).width();
    BigInteger value = read(new BigInteger(width, random), width, true);
    String op = random.nextBoolean()
        ? "cggi.create_trivial {value = %s : i%d} : () -> !c%<d".formatted(value, width)
        : "lwe.trivial_encrypt %s : !p%d -> !c%<d"
            .formatted(
                clear("lwe.encode %s {plaintext_bits = %d : index} : i%<d to !p%<d"
                    .formatted(clear("arith.constant %s : i%d".formatted(value, width)), width)),
                width);
    wrap(op, width, known -> value);
  }
}
