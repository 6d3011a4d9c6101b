package org.polyring.ir;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Compares verdicts and error lines with LLVM 20's {@code mlir-opt}, if its path is given. */
@EnabledIfSystemProperty(named = "polyring.mlirOpt", matches = ".+")
class MlirOptTest {
  private static final String PROGRAM = System.getProperty("polyring.mlirOpt");
  private static final Pattern ERROR = Pattern.compile("(?m)^<stdin>:(\\d+):\\d+: error");
  private static final Pattern TOKEN = Pattern.compile("[%#!@]?\\w+(\\.\\w+)?|->|\\S");

  private static final String VALID = """
      #f = #polynomial.int_polynomial<1 + x**8>
      #r = #polynomial.ring<coefficientType = i32, coefficientModulus = 17 : i32, polynomialModulus = #f>
      #s = #polynomial.ring<coefficientType = i8, coefficientModulus = 256,
                            polynomialModulus = <-1 + 2 x**4>>
      #w = #polynomial.primitive_root<value = 2 : i32, degree = 8 : index>
      !p = !polynomial.polynomial<ring = #r>
      !q = !polynomial.polynomial<ring = #s>
      func.func private @g(!p, index) -> !p
      func.func @f(%a: !p, %b: !q, %t: tensor<4 x i8>, %c: i1) -> (!p, i32) {
        %i = arith.constant 1 : index
        %n = arith.constant 4 : i32
        %k = polynomial.constant int<2 + x**4> : !p
        %sum = polynomial.add %a, %k : !p
        %product = "polynomial.mul"(%sum, %a) : (!p, !p) -> !p
        %scaled = polynomial.mul_scalar %product, %n : !p, i32
        %m = polynomial.monomial %n, %i : (i32, index) -> !q
        %shifted = polynomial.monic_monomial_mul %b, %i : (!q, index) -> !q
        %d, %l = polynomial.leading_term %scaled : !p -> (index, i32)
        %from = polynomial.from_tensor %t : tensor<4 x i8> -> !q
        %to = polynomial.to_tensor %from : !q -> tensor<4 x i32>
        %v = polynomial.ntt %a {root = #w} : !p -> tensor<8 x i32, #r>
        %u = polynomial.intt %v {root = #w}
            : tensor<8 x i32, #r> -> !p
        %pair = tensor.from_elements %u, %k : tensor<2 x !p>
        %zero = polynomial.sub %pair, %pair : tensor<2 x !p>
        %one = tensor.extract %zero[%i] : tensor<2 x !p>
        %part = tensor.extract_slice %to[%i] [2] [1] : tensor<4 x i32> to tensor<2 x i32>
        %loop = scf.for %j = %i to %d step %i iter_args(%acc = %one) -> !p {
          %next = func.call @g(%acc, %j) : (!p, index) -> !p
          scf.yield %next : !p
        }
        %e = scf.if %c -> i32 {
          scf.yield %l : i32
        } else {
          %wide = arith.index_cast %d : index to i32
          scf.yield %wide : i32
        }
        return %loop, %e : !p, i32
      }
      """;

  /** A token is swapped for another of its group, or, if it is punctuation, dropped. */
  private static final List<List<String>> GROUPS = List.of(
      List.of("i1", "i8", "i32", "i64", "ui32", "f32", "index", "!p", "!q"),
      List.of("0", "1", "2", "4", "8", "17", "256", "257"),
      List.of("%a", "%b", "%t", "%c", "%none"),
      List.of("#f", "#r", "#s", "#w", "#none"),
      List.of("@f", "@g", "@none"));

  @Test
  void ourOwnFaultsAreOnItsLines() throws IOException, InterruptedException {
    int compared = 0;
    for (String text : AnnotatedProgramsTest.faultyPrograms().toList()) {
      int line = text.contains("MlirOptTest") ? theirs(text) : -1;
      if (line >= 0) {
        assertEquals(line, ours(text), text);
        compared++;
      }
    }
    assertTrue(compared >= 30, "only " + compared + " programs were compared");
  }

  @Test
  void mutatedProgramsGetItsVerdictAndLine() throws IOException, InterruptedException {
    assertEquals(List.of(0, 0), List.of(theirs(VALID), ours(VALID)));
    List<MatchResult> tokens = TOKEN.matcher(VALID).results().toList();
    var random = new Random(20);
    var differences = new ArrayList<String>();
    int compared = 0;
    int accepted = 0;
    while (compared < Integer.getInteger("polyring.programs", 400)) {
      MatchResult token = tokens.get(random.nextInt(tokens.size()));
      List<String> choices = GROUPS.stream()
          .filter(group -> group.contains(token.group()))
          .findFirst()
          .orElse(token.group().matches("[:,=]|->") ? List.of(" ") : List.of());
      if (choices.isEmpty() || VALID.startsWith("\n!", token.start() - 1)) {
        continue;
      }
      String before = VALID.substring(0, token.start());
      String text =
          before + choices.get(random.nextInt(choices.size())) + VALID.substring(token.end());
      int line = theirs(text);
      if (line >= 0) {
        compared++;
        accepted += line == 0 ? 1 : 0;
        if (line != ours(text)) {
          differences.add("line %s, not %s, for: %s%n"
              .formatted(
                  line,
                  ours(text),
                  text.lines().toList().get((int) (before + " ").lines().count() - 1)));
        }
      }
    }
    assertEquals(List.of(), differences);
    assertTrue(accepted > 0 && accepted < compared);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--mlir-print-op-generic",
        "--mlir-print-debuginfo",
        "--mlir-print-local-scope",
        "--mlir-print-value-users",
        "--mlir-print-unique-ssa-ids",
        "--mlir-print-elementsattrs-with-hex-if-larger=0",
        "--mlir-print-op-generic --mlir-print-debuginfo --mlir-print-local-scope"
      })
  void whatItPrintsGivesTheSameResults(String style) throws IOException {
    assertEquals(List.of("f"), Program.parse(printed(VALID, style)).functionNames());
    int compared = 0;
    for (String text : AnnotatedProgramsTest.upstreamFunctions().toList()) {
      // Local scope leaves the resources out.
      if (!(style.contains("local") && text.contains("dense_resource"))) {
        Program again = Program.parse(printed(text, style));
        for (MatchResult run : AnnotatedProgramsTest.RUN.matcher(text).results().toList()) {
          if (run.group(3).equals("gives")) {
            assertEquals(
                run.group(4), Plain.run(again.compile(run.group(1)), run.group(2)), run.group());
            compared++;
          }
        }
      }
    }
    assertTrue(compared >= 10, "only " + compared + " runs were compared");
  }

  private static String printed(String text, String style) throws IOException {
    var command = new ArrayList<>(List.of(PROGRAM));
    command.addAll(List.of(style.split(" ")));
    Process process =
        start(text, new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT));
    return new String(process.getInputStream().readAllBytes(), UTF_8);
  }

  private static Process start(String text, ProcessBuilder command) throws IOException {
    Process process = command.start();
    try (OutputStream input = process.getOutputStream()) {
      input.write(text.getBytes(UTF_8));
    }
    return process;
  }

  /** Returns the line of the first fault, or 0. */
  private static int ours(String text) {
    return Program.verifySplit(text, Map.of()).stream()
        .mapToInt(Diagnostic::line)
        .min()
        .orElse(0);
  }

  /** Returns the line of the first fault, or 0, or -1 if mlir-opt crashed. */
  private static int theirs(String text) throws IOException, InterruptedException {
    Process process = start(
        text,
        new ProcessBuilder(PROGRAM, "--mlir-disable-threading")
            .redirectOutput(ProcessBuilder.Redirect.DISCARD));
    String errors = new String(process.getErrorStream().readAllBytes(), UTF_8);
    return process.waitFor() > 1
        ? -1
        : ERROR
            .matcher(errors)
            .results()
            .mapToInt(match -> Integer.parseInt(match.group(1)))
            .findFirst()
            .orElse(0);
  }
}
