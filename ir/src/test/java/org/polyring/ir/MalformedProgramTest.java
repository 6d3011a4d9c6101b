package org.polyring.ir;

import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.polyring.ir.internal.registry.Dialects;

/** Damage at the level of tokens and of whole ops, which a fuzzer of bytes is slow to reach. */
class MalformedProgramTest {
  private static final int ROUNDS = 100 * Integer.getInteger("polyring.programs", 25);
  private static final Pattern TOKEN = Pattern.compile("[%#!@^]?[\\w.]+|->|\\S");

  private static final String ALIASES = """
      !z = !mod_arith.int<17 : i8>
      !r = !rns.rns<!z, !mod_arith.int<41 : i8>>
      #f = #polynomial.int_polynomial<1 + x**2>
      #ring = #polynomial.ring<coefficientType=i8, coefficientModulus=17, polynomialModulus=#f>
      !u = !polynomial.polynomial<ring=#ring>
      !p = !polynomial.polynomial<ring=<coefficientType=!r, polynomialModulus=#f>>
      !e = !polynomial.polynomial<ring=<coefficientType=!r, polynomialModulus=#f>, form=eval>
      !real = !polynomial.polynomial<ring=<coefficientType=f32>>
      !free = !polynomial.polynomial<ring=<coefficientType=!r>>
      polyring.data @D { A, B(i8) }
      """;
  private static final List<String> TYPES = List.of(
      "i1",
      "i8",
      "i70",
      "ui8",
      "index",
      "f32",
      "complex<f32>",
      "!z",
      "!r",
      "!u",
      "!p",
      "!e",
      "!real",
      "!free",
      "tensor<2xi8>",
      "tensor<0xi8>",
      "tensor<i8>",
      "tensor<2xi8, #ring>",
      "tensor<2x!r>",
      "tensor<2x!p>",
      "tensor<1xf32>",
      "memref<2xi8>",
      "memref<*xi8>",
      "!polyring.data<@D>");
  private static final List<String> NAMES = List.of(
      "value",
      "root",
      "dim",
      "index",
      "start",
      "size",
      "modulus",
      "predicate",
      "kind",
      "callee",
      "targetBasis",
      "polynomial",
      "scale",
      "constructor",
      "cases",
      "sym_name",
      "function_type",
      "static_offsets",
      "static_sizes",
      "static_strides");
  private static final List<String> ATTRIBUTES = List.of(
      "0",
      "1",
      "1 : i8",
      "-1",
      "17",
      "2.0 : f32",
      "\"A\"",
      "\"centered\"",
      "[\"A\", \"B\"]",
      "@f",
      "@D",
      "!r",
      "() -> ()",
      "array<i64: 1>",
      "array<i64>",
      "dense<1> : tensor<2xi8>",
      "#mod_arith.value<4 : !z>",
      "#polynomial.primitive_root<value=4, degree=4>",
      "#polynomial.typed_int_polynomial<x**3> : !e",
      "#polynomial.typed_float_polynomial<> : !real");

  private final Random random = new Random(7);

  @Test
  void swappedAndDroppedTokens() throws IOException {
    List<String> programs = AnnotatedProgramsTest.smallPrograms().toList();
    for (int round = 0; round < ROUNDS; round++) {
      String text = pick(programs);
      List<MatchResult> tokens = TOKEN.matcher(text).results().toList();
      MatchResult victim = pick(tokens);
      List<MatchResult> alike =
          tokens.stream().filter(token -> kind(token) == kind(victim)).toList();
      String other = random.nextInt(8) == 0 ? "" : pick(alike).group();
      check(text.substring(0, victim.start()) + other + text.substring(victim.end()));
    }
  }

  private static int kind(MatchResult token) {
    char first = token.group().charAt(0);
    return Character.isLetterOrDigit(first) ? Character.getType(first) : first;
  }

  @Test
  void everyOpWithArbitraryOperandsAttributesAndRegions() {
    List<String> ops = Dialects.ALL.opNames();
    for (int round = 0; round < ROUNDS; round++) {
      List<String> pool = some(2, TYPES);
      List<String> operands = some(pick(List.of(0, 1, 1, 1, 2, 2, 3, 4)), pool);
      List<String> results = some(pick(List.of(0, 1, 1, 1, 1, 2)), pool);
      String regions = some(pick(List.of(0, 0, 0, 0, 0, 1, 2)), ops).stream()
          .map(op -> pick(List.of(
              "{}", "{^b:}", "{scf.yield}", "{polyring.yield}", "{\"" + op + "\"() : () -> ()}")))
          .collect(joining(", "));
      check(ALIASES
          + """
          func.func @f(%s) -> (%s) {
            %s "%s"(%s) (%s) {%s} : (%s) -> (%2$s)
            "func.return"(%s) : (%2$s) -> ()
          }""".formatted(
                  numbered(operands, "%%a%s: %s"),
                  String.join(", ", results),
                  results.isEmpty() ? "" : numbered(results, "%%r%s") + " =",
                  pick(ops),
                  numbered(operands, "%%a%s"),
                  regions,
                  NAMES.stream()
                      .filter(name -> random.nextInt(4) > 0)
                      .map(name -> name + " = " + pick(ATTRIBUTES))
                      .collect(joining(", ")),
                  String.join(", ", operands),
                  numbered(results, "%%r%s")));
    }
  }

  private static String numbered(List<String> types, String format) {
    return IntStream.range(0, types.size())
        .mapToObj(i -> format.formatted(i, types.get(i)))
        .collect(joining(", "));
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private List<String> some(int count, List<String> choices) {
    var chosen = new ArrayList<String>();
    IntStream.range(0, count).forEach(i -> chosen.add(pick(choices)));
    return chosen;
  }

  private static void check(String text) {
    assertDoesNotThrow(() -> Exercise.all(text), text);
  }
}
