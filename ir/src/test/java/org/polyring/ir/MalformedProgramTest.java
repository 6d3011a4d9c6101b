package org.polyring.ir;

import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import java.io.IOException;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.RandomDistribution;
import net.jqwik.api.Tuple;
import org.polyring.ir.internal.registry.Dialects;

/** Damage at the level of tokens and of whole ops, which a fuzzer of bytes is slow to reach. */
class MalformedProgramTest {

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
      #enc = #lwe.full_crt_packing_encoding<scaling_factor = 1>
      #q = #polynomial.ring<coefficientType=!rns.rns<!mod_arith.int<1073741441>>, polynomialModulus=<1 + x**8>>
      #plain = #lwe.plaintext_space<ring=<coefficientType=!z, polynomialModulus=<1 + x**8>>, encoding=#enc>
      !pt = !lwe.lwe_plaintext<plaintext_space=#plain>
      !ct = !lwe.lwe_ciphertext<plaintext_space=#plain, ciphertext_space=<ring=#q, encryption_type=lsb>, key=<>>
      !sk = !lwe.lwe_secret_key<key=<>, ring=#q>
      """ + Cggi.types(3, 8);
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
      "memref<?xi8, strided<[2], offset: ?>>",
      "tensor<?xi8>",
      "tensor<?x!ct>",
      "tensor<1x2xi8>",
      "!kernel.prepared_linear_transform<level = 0, slots = 2, log_bsgs_ratio = 0>",
      "!ct",
      "!ct",
      "!pt",
      "!c3",
      "!c8",
      "!p3",
      "tensor<2x!c3>",
      "!sk",
      "tensor<2x!ct>",
      "memref<1x!ct>",
      "!lwe.lwe_ring_elt<ring=#q>",
      "!preprocessing.storage<!pt>",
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
      "static_strides",
      "static_shift",
      "from_basis",
      "to_basis",
      "to_ring",
      "levelToDrop",
      "encoding",
      "ring",
      "coefficients",
      "lookup_table",
      "lookup_tables",
      "gates",
      "shiftAmount",
      "diagonals",
      "diagonal_indices",
      "source_row_indices",
      "name",
      "site_id",
      "element_type",
      "map",
      "reassociation",
      "lowerBoundMap",
      "upperBoundMap",
      "step");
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
      "array<i64: -9223372036854775808>",
      "[0, 1]",
      "[[0]]",
      "#q",
      "#enc",
      "!pt",
      "affine_map<(d0) -> (d0 mod 0)>",
      "affine_map<() -> (1)>",
      "dense_resource<none> : tensor<1x2xi8>",
      "dense<1> : tensor<2xi8>",
      "#mod_arith.value<4 : !z>",
      "#polynomial.primitive_root<value=4, degree=4>",
      "#polynomial.typed_int_polynomial<x**3> : !e",
      "#polynomial.typed_float_polynomial<> : !real");

  @Property(tries = 1500)
  void swappedAndDroppedTokens(
      @ForAll("programs") String text,
      @ForAll("choices") int place,
      @ForAll("choices") int replacement) {
    List<MatchResult> tokens = TOKEN.matcher(text).results().toList();
    MatchResult victim = tokens.get(place % tokens.size());
    List<MatchResult> alike =
        tokens.stream().filter(token -> kind(token) == kind(victim)).toList();
    String other =
        replacement % 8 == 0 ? "" : alike.get(replacement / 8 % alike.size()).group();
    check(text.substring(0, victim.start()) + other + text.substring(victim.end()));
  }

  @Provide
  Arbitrary<String> programs() throws IOException {
    List<String> programs = AnnotatedProgramsTest.smallPrograms().toList();
    // The last is the only one that runs in BGV.
    return Arbitraries.frequencyOf(
        Tuple.of(7, Arbitraries.of(programs)),
        Tuple.of(1, Arbitraries.of(Cggi.smallPrograms())),
        Tuple.of(1, Arbitraries.just(programs.get(programs.size() - 1))));
  }

  @Provide
  Arbitrary<Integer> choices() {
    return Arbitraries.integers()
        .between(0, 1 << 20)
        .withDistribution(RandomDistribution.uniform());
  }

  private static int kind(MatchResult token) {
    char first = token.group().charAt(0);
    return Character.isLetterOrDigit(first) ? Character.getType(first) : first;
  }

  @Property(tries = 900, edgeCases = EdgeCasesMode.NONE)
  void everyOpWithArbitraryOperandsAttributesAndRegions(@ForAll("ops") String text) {
    check(text);
  }

  @Provide
  Arbitrary<String> ops() {
    Arbitrary<String> op = Arbitraries.of(Dialects.ALL.opNames());
    Arbitrary<String> region = op.flatMap(inner -> Arbitraries.of(
        "{}",
        "{^b:}",
        "{scf.yield}",
        "{polyring.yield}",
        "{affine.yield}",
        "{\"" + inner + "\"() : () -> ()}"));
    Arbitrary<String> attributes = Arbitraries.of(ATTRIBUTES)
        .injectNull(0.25)
        .list()
        .ofSize(NAMES.size())
        .map(values -> IntStream.range(0, NAMES.size())
            .filter(i -> values.get(i) != null)
            .mapToObj(i -> NAMES.get(i) + " = " + values.get(i))
            .collect(joining(", ")));
    // Two types at a time make it likely that operands and results agree.
    return Arbitraries.of(TYPES).list().ofSize(2).flatMap(pool -> Combinators.combine(
            op,
            some(Arbitraries.of(pool), 0, 1, 1, 1, 2, 2, 3, 4),
            some(Arbitraries.of(pool), 0, 1, 1, 1, 1, 2),
            some(region, 0, 0, 0, 0, 0, 1, 2),
            attributes)
        .as(MalformedProgramTest::function));
  }

  private static Arbitrary<List<String>> some(Arbitrary<String> items, Integer... counts) {
    return Arbitraries.integers()
        .between(0, counts.length - 1)
        .withDistribution(RandomDistribution.uniform())
        .flatMap(i -> items.list().ofSize(counts[i]));
  }

  private static String function(
      String op,
      List<String> operands,
      List<String> results,
      List<String> regions,
      String attributes) {
    return ALIASES
        + """
        func.func @f(%s) -> (%s) {
          %s "%s"(%s) (%s) {%s} : (%s) -> (%2$s)
          "func.return"(%s) : (%2$s) -> ()
        }""".formatted(
                numbered(operands, "%%a%s: %s"),
                String.join(", ", results),
                results.isEmpty() ? "" : numbered(results, "%%r%s") + " =",
                op,
                numbered(operands, "%%a%s"),
                String.join(", ", regions),
                attributes,
                String.join(", ", operands),
                numbered(results, "%%r%s"));
  }

  private static String numbered(List<String> types, String format) {
    return IntStream.range(0, types.size())
        .mapToObj(i -> format.formatted(i, types.get(i)))
        .collect(joining(", "));
  }

  private static void check(String text) {
    assertDoesNotThrow(() -> Exercise.all(text), text);
  }
}
