package org.polyring.ir;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

/** The arith ops on registers and on tensors of words agree with those on wide integers. */
class WordArithmeticTest {
  private static final Map<List<Object>, CompiledFunction> COMPILED = new HashMap<>();

  @Provide
  Arbitrary<String> ops() {
    return Arbitraries.of(
        ("addi subi muli andi ori xori minsi maxsi minui maxui shli shrsi shrui divsi divui remsi remui"
                + " floordivsi ceildivsi ceildivui")
            .split(" "));
  }

  @Provide
  Arbitrary<Integer> widths() {
    return Arbitraries.of(2, 8, 33, 64);
  }

  @Provide
  Arbitrary<Long> words() {
    return Arbitraries.oneOf(Arbitraries.longs(), Arbitraries.longs().between(-70, 70));
  }

  @Property(tries = 3000)
  void wordsAgreeWithWideIntegers(
      @ForAll("ops") String op,
      @ForAll("widths") int width,
      @ForAll("words") long x,
      @ForAll("words") long y) {
    long a = x << -width >> -width;
    long b = y << -width >> -width;
    List<Object> results = COMPILED
        .computeIfAbsent(List.of(op, width), key -> compile(op, width))
        .callPlain(a, b == 0 ? 1 : b);
    assertEquals(List.of(results.get(2), List.of(results.get(2))), results.subList(0, 2));
  }

  private static CompiledFunction compile(String op, int width) {
    return Program.parse("""
        func.func @f(%a: T, %b: T) -> (T, tensor<1xT>, T) {
          %scalar = arith.OP %a, %b : T
          %as = tensor.splat %a : tensor<1xT>
          %bs = tensor.splat %b : tensor<1xT>
          %tensor = arith.OP %as, %bs : tensor<1xT>
          %wa = arith.EXT %a : T to i200
          %wb = arith.EXT %b : T to i200
          %wide = arith.OP %wa, %wb : i200
          %low = arith.trunci %wide : i200 to T
          return %scalar, %tensor, %low : T, tensor<1xT>, T
        }""".replace("EXT", op.endsWith("ui") ? "extui" : "extsi")
            .replace("OP", op)
            .replace("T", "i" + width))
        .compile();
  }
}
