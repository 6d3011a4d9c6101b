package org.polyring.ir;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Input past a limit is refused before its memory is taken, which a small heap shows. */
class LimitsTest {
  private record Case(String text, String words) {}

  private static List<Case> cases() {
    String deep = "limit of 200";
    return List.of(
        new Case("#f = #polynomial.int_polynomial<x**2000000000>", "degree limit"),
        new Case("!t = i16000000", "16384"),
        new Case("#n = " + "7".repeat(1_000_000) + " : i64", "16384"),
        new Case("#a = " + "[".repeat(100_000), deep),
        new Case("#a = " + "{a = ".repeat(100_000), deep),
        new Case("#a = loc" + "(".repeat(100_000), deep),
        new Case("#a = dense<" + "[".repeat(100_000), deep),
        new Case("!t = " + "tensor<".repeat(100_000), deep),
        new Case("!t = " + "!polyring.data<@A<".repeat(100_000), deep),
        new Case("!t = tensor<" + "1x".repeat(100_000) + "i8>", deep),
        new Case("module {".repeat(100_000), deep),
        new Case("#a = dense<1> : tensor<1000000x1000000xi8>", "1 GiB"),
        new Case("#a = dense<[1]> : tensor<100000000xi8>", "does not have the shape"),
        new Case(
            "func.func @f() { %m = memref.alloca() : memref<1000000000000xi8> return }", "1 GiB"),
        new Case(
            "!p = !polynomial.polynomial<ring=<coefficientType=i16384, polynomialModulus=<x**1000000>>>",
            "1 GiB"),
        new Case("func.func @f() { %a:2000000000 = arith.constant 1 return }", "are named"),
        new Case("func.func @f() { call @f() : () -> () return }", deep),
        new Case(
            "func.func @main() { %t = arith.constant true call @g(%t) : (i1) -> () return }"
                + "func.func @g(%c: i1) {" + "scf.if %c {".repeat(190)
                + "func.call @g(%c) : (i1) -> ()" + "}".repeat(190) + "return }",
            "limit of 800"),
        new Case(
            "!t0 = i8\n"
                + IntStream.range(0, 100)
                    .mapToObj(i -> "!t%s = !polyring.data<@A<!t%s, !t%2$s>>\n".formatted(i + 1, i))
                    .collect(joining()),
            deep));
  }

  /** Prints each case that is not refused in the right words. */
  public static void main(String[] arguments) {
    for (Case input : cases()) {
      String outcome = "accepted";
      try {
        Program.parse(input.text()).compile().call();
      } catch (ProgramException e) {
        outcome = e.getMessage();
      }
      if (!outcome.contains(input.words())) {
        System.out.println("expected '" + input.words() + "' but got: " + outcome);
      }
    }
  }

  @Test
  void hugeInputIsRefusedInASmallHeap() throws IOException, InterruptedException {
    Process jvm = new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-Xmx64m",
            "-cp",
            System.getProperty("java.class.path"),
            LimitsTest.class.getName())
        .redirectErrorStream(true)
        .start();
    String output = new String(jvm.getInputStream().readAllBytes(), UTF_8);
    assertEquals(
        List.of(), output.lines().filter(line -> !line.contains("Picked up")).toList());
    assertEquals(0, jvm.waitFor());
  }

  @Test
  void callsThatDoubleAtEachLevelAreNotInlinedWithoutEnd() {
    String text = IntStream.range(0, 60)
        .mapToObj(i -> """
            func.func @f%s(%%x: i8) -> i8 {
              %%y = call @f%s(%%x) : (i8) -> i8
              %%z = call @f%2$s(%%y) : (i8) -> i8
              return %%z : i8
            }
            """.formatted(i, i + 1))
        .collect(joining("", "", "func.func @f60(%x: i8) -> i8 { return %x : i8 }"));
    Program program = Program.parse(text);
    assertEquals(1, program.compile("f0").parameterTypes().size());
    assertEquals("[7]", Plain.run(program.compile("f44"), "[7]"));
  }
}
