package org.polyring.ir;

import static java.util.stream.Collectors.joining;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntBinaryOperator;
import java.util.stream.Stream;

/** In HEIR's data type Bool: gates, tables and unreduced sums, often with an operand repeated. */
final class RandomBitProgram extends RandomCggiProgram {
  static final int INPUTS = 4;

  private static final Map<String, IntBinaryOperator> GATES = Map.of(
      "and", (a, b) -> a * b,
      "or", Math::max,
      "xor", (a, b) -> (a + b) % 2,
      "nand", (a, b) -> 1 - a * b,
      "nor", (a, b) -> 1 - Math.max(a, b),
      "xnor", (a, b) -> a == b ? 1 : 0);

  /** The bounds of the values that are sums. */
  private final Map<Value, Integer> bounds = new HashMap<>();

  RandomBitProgram(long seed, int ops) {
    super(seed);
    for (int i = 0; i < INPUTS; i++) {
      parameter(4);
    }
    lut(3);
    while (values.size() < INPUTS + ops) {
      switch (random.nextInt(10)) {
        case 0, 1 -> gate();
        case 2, 3, 4 -> lut(2 + random.nextInt(3));
        case 5, 6 -> combination();
        case 7 -> sum();
        case 8 -> multiple();
        default -> other();
      }
    }
  }

  private int bound(Value value) {
    return bounds.getOrDefault(value, 1);
  }

  private List<Value> bits(int count) {
    List<Value> all = values.stream().filter(value -> bound(value) == 1).toList();
    return Stream.generate(() -> any(all)).limit(count).toList();
  }

  private static BigInteger bit(boolean set) {
    return set ? BigInteger.ONE : BigInteger.ZERO;
  }

  private void gate() {
    String name = any(GATES.keySet().stream().sorted().toList());
    List<Value> in = bits(2);
    add(
        "cggi.%s %s : !c4".formatted(name, names(in)),
        4,
        known -> BigInteger.valueOf(GATES
            .get(name)
            .applyAsInt(of(in.get(0), known).intValue(), of(in.get(1), known).intValue())));
  }

  private void lut(int count) {
    List<Value> in = bits(count);
    var table = new BigInteger(1 << count, random);
    add(
        "cggi.lut%d %s {lookup_table = %s : ui16} : !c4".formatted(count, names(in), table),
        4,
        known -> {
          String digits = in.stream().map(x -> of(x, known).toString()).collect(joining());
          return bit(table.testBit(Integer.parseInt(digits, 2)));
        });
  }

  private void combination() {
    var in = new ArrayList<Value>();
    var weights = new ArrayList<Integer>();
    for (int room = 15; in.size() < 6 && (in.isEmpty() || random.nextInt(6) > 0); ) {
      in.add(any(values));
      int bound = Math.max(1, bound(in.get(in.size() - 1)));
      weights.add(random.nextInt(room / bound + 1));
      room -= bound * weights.get(weights.size() - 1);
    }
    var table = new BigInteger(16, random);
    String list = weights.stream().map(String::valueOf).collect(joining(", "));
    String attributes = random.nextBoolean()
        ? "{coefficients = array<i32: %s>, lookup_table = %s : index}"
        : "<coefficients = [%s], lookup_table = %s>";
    add(
        "cggi.lut_lincomb " + names(in) + " " + attributes.formatted(list, table) + " : !c4",
        4,
        known -> {
          int x = 0;
          for (int i = 0; i < in.size(); i++) {
            x += weights.get(i) * of(in.get(i), known).intValue();
          }
          return bit(table.testBit(x));
        });
  }

  private void sum() {
    Value a = any(values);
    Value b = any(values);
    if (bound(a) + bound(b) <= 15) {
      bounds.put(
          add("lwe.add %s, %s : !c4".formatted(a.name(), b.name()), 4, known -> of(a, known)
              .add(of(b, known))),
          bound(a) + bound(b));
    }
  }

  private void multiple() {
    Value x = any(values);
    int factor = 1 + random.nextInt(15 / bound(x));
    String op = Integer.bitCount(factor) == 1
        ? "cggi.sshl %s {shiftAmount = %d : index} : (!c4) -> !c4"
            .formatted(x.name(), Integer.numberOfTrailingZeros(factor))
        : "lwe.mul_scalar %s, %s : (!c4, i4) -> !c4"
            .formatted(x.name(), clear("arith.constant %d : i4".formatted(factor << 28 >> 28)));
    bounds.put(
        add(op, 4, known -> of(x, known).multiply(BigInteger.valueOf(factor))), bound(x) * factor);
  }

  private void other() {
    List<Value> in = bits(3);
    Value x = any(values);
    boolean truth = random.nextBoolean();
    var table = new BigInteger(16, random);
    switch (random.nextInt(4)) {
      case 0 ->
        add("cggi.not %s : !c4".formatted(in.get(0).name()), 4, known -> of(in.get(0), known)
            .flipBit(0));
      case 1 ->
        add(
            "cggi.cmux %s : (!c4, !c4, !c4) -> !c4".formatted(names(in)),
            4,
            known -> of(in.get(of(in.get(0), known).testBit(0) ? 1 : 2), known));
      case 2 ->
        add(
            "cggi.programmable_bootstrap %s {lookup_table = %s : index} : !c4"
                .formatted(x.name(), table),
            4,
            known -> bit(table.testBit(of(x, known).intValue())));
      default -> {
        String plain = clear("lwe.encode %s {plaintext_bits = 4 : index} : i1 to !p4"
            .formatted(clear("arith.constant " + truth)));
        add("lwe.trivial_encrypt %s : !p4 -> !c4".formatted(plain), 4, known -> bit(truth));
      }
    }
  }
}
