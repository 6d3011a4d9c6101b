package org.polyring.ir;

import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertNotSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.polyring.Poly;
import org.polyring.Ring;
import org.polyring.RingAttr;

/** The Java API. */
class ProgramTest {
  private static final String TEXT = """
      #q = 17 : i32
      #f = #polynomial.int_polynomial<1 + x**4>
      !p = !polynomial.polynomial<ring=<coefficientType=i32, coefficientModulus=#q, polynomialModulus=#f>>
      polyring.data @Pair<T> { Pair(T, T) }
      func.func @main(%a: !pphlo.sec<!p>, %b: !p) -> (!p, !p, tensor<2x!p>) {
        %c = polynomial.mul %a, %b : !p
        %t = tensor.from_elements %c, %b : tensor<2x!p>
        return %c, %a, %t : !p, !p, tensor<2x!p>
      }
      func.func @swap(%x: !polyring.data<@Pair<!p>>) -> !polyring.data<@Pair<!p>> {
        %r = polyring.match %x : !polyring.data<@Pair<!p>> -> !polyring.data<@Pair<!p>>
        case Pair(%a: !p, %b: !p) {
          %y = polyring.construct Pair(%b, %a) : !polyring.data<@Pair<!p>>
          polyring.yield %y : !polyring.data<@Pair<!p>>
        }
        return %r : !polyring.data<@Pair<!p>>
      }
      """;
  private static final Ring RING = ring(17);

  private static Ring ring(int q) {
    return Ring.of(RingAttr.parse(
        "<coefficientType=i64, coefficientModulus=" + q + ", polynomialModulus=<1 + x**4>>"));
  }

  private static String refusal(Executable call) {
    return assertThrows(IllegalArgumentException.class, call).getMessage();
  }

  @Test
  void resultsAreNewAndArgumentsUntouched() {
    Poly a = RING.fromLongs(1, 2);
    Poly b = RING.fromLongs(0, 0, 0, 1);
    CompiledFunction main = Program.parse(TEXT).compile();
    List<Object> results = main.call(a, b);
    main.call(b, b);
    Poly product = RING.fromLongs(-2, 0, 0, 1);
    var pair = Tensor.of((TensorType) main.resultTypes().get(2), List.of(product, b));
    assertEquals(List.of(product, a, pair), results);
    assertNotSame(a, results.get(1));
    assertArrayEquals(new long[] {1, 2, 0, 0}, a.toLongs());
  }

  @Test
  void evalFormValuesPassAsNttPolys() {
    String type =
        "!polynomial.polynomial<ring=<coefficientType=!mod_arith.int<17>, polynomialModulus=<1 + x**4>>, form=eval>";
    CompiledFunction same = Program.parse(
            "!e = " + type + " func.func @same(%a: !e) -> !e { return %a : !e }")
        .compile();
    Object value = same.call(List.of(1, 2, 3, 4)).get(0);
    assertEquals(RING.fromEvaluations(new long[][] {{1, 3, 2, 4}}), value);
    assertEquals("[[1, 2, 3, 4]]", same.callPlain(value).toString());
    assertTrue(refusal(() -> same.call(RING.zero())).contains("found a Poly"));
  }

  @Test
  void wrongArgumentsAreNamedButNotShown() {
    CompiledFunction main = Program.parse(TEXT).compile();
    assertTrue(
        refusal(() -> main.call(RING.zero(), ring(97).zero())).startsWith("argument 1: expected"));
    String message = refusal(() -> main.call(List.of(1, 4321.5), RING.zero()));
    assertTrue(message.startsWith("argument 0: entry 1: expected an integer"), message);
    assertFalse(message.contains("4321"), message);
  }

  @Test
  void dataValuesAreNominal() {
    CompiledFunction swap = Program.parse(TEXT).compile("@swap");
    Poly one = RING.fromLongs(1);
    assertEquals(
        List.of(DataValue.of("Pair", "Pair", RING.zero(), one)),
        swap.call(DataValue.of("Pair", "Pair", one, RING.zero())));
    assertTrue(
        refusal(() -> swap.call(DataValue.of("Key", "Pair", one, one))).contains("found a Key"));
  }

  @Test
  void definitionsAreEqualUpToTheNamesOfTheirVariables() {
    List<DataType> first =
        Program.parse("polyring.data @E<A, B> { L(A), R(B) }").dataTypes();
    List<DataType> renamed =
        Program.parse("polyring.data @E<B, X> { L(B), R(X) }").dataTypes();
    assertEquals(first, renamed);
    assertEquals(first.hashCode(), renamed.hashCode());
    assertNotEquals(
        first, Program.parse("polyring.data @E<A, B> { L(B), R(A) }").dataTypes());
    assertEquals("R", first.get(0).constructors().get(1).name());
  }

  @Test
  void definesReplaceAliasesBeforeVerification() {
    CompiledFunction main =
        Program.parse(TEXT, Map.of("q", "97 : i32", "#f", "x^2 - 1")).compile();
    assertTrue(Plain.run(main, "[[50,1],[2,1]]").startsWith("[[4,52],"));
    assertTrue(refusal(() -> Program.parse(TEXT, Map.of("q", "0"))).contains("should not be 0"));
    assertTrue(refusal(() -> Program.parse(TEXT, Map.of("q", "9 9"))).contains("given for #q"));
    assertEquals(
        "cannot define #n: the program's attribute aliases are #f, #q",
        refusal(() -> Program.parse(TEXT, Map.of("n", "4"))));
    String wide =
        "#c = 0 : i200\nfunc.func @c() -> i200 { %c = arith.constant #c\nreturn %c : i200 }";
    BigInteger big = BigInteger.TWO.pow(150);
    assertEquals(
        List.of(big),
        Program.parse(wide, Map.of("c", big + " : i200")).compile().call());
  }

  @Test
  void tensorsCompareByValueAndPrintBothWays() {
    var type = (TensorType) Type.parse("tensor<x2, x3, i32>");
    assertEquals(Type.parse("tensor<2x3xi32>"), type);
    assertEquals("tensor<2x3xi32>", type.toString());
    assertEquals("tensor<x2, x3, i32>", type.toExternalString());
    Tensor tensor = Tensor.of(type, List.of(1, 2, 3, 4, 5, -1));
    assertEquals(Tensor.of(type, List.of(1L, 2L, 3L, 4L, 5L, 0xFFFF_FFFFL)), tensor);
    assertNotEquals(Tensor.of(TensorType.of(type.element(), 3, 2), tensor.elements()), tensor);
    assertEquals(BigInteger.valueOf(4), tensor.get(1, 0));
    assertTrue(refusal(() -> tensor.get(0, 3)).contains("axis 1"));
    assertTrue(refusal(() -> tensor.get(-1, 0)).contains("axis 0"));
    assertTrue(refusal(() -> tensor.get(0)).contains("2 indices"));
    assertTrue(refusal(() -> TensorType.of(type.element(), 65_536, 65_536)).contains("1 GiB"));
  }

  @Test
  void aLeakIsTracedFromItsDeclaration() {
    var e = assertThrows(ProgramException.class, () -> Program.parse("""
        func.func @f(%key: !pphlo.sec<i8>) -> !pphlo.pub<i8> {
        \t%twice = arith.addi %key, %key : i8
          return %twice : i8
        }"""));
    assertEquals("""
        f.mlir:3:3: error: a secret, %twice, is returned as a public result; \
        if it is safe to show, use polyring.declassify
          return %twice : i8
          ^
        f.mlir:1:14: note: %key is declared secret
        func.func @f(%key: !pphlo.sec<i8>) -> !pphlo.pub<i8> {
                     ^
        f.mlir:2:2: note: %twice is secret because %key is
        \t%twice = arith.addi %key, %key : i8
        \t^
        """, e.diagnostics().get(0).format("f.mlir"));
  }

  @Test
  void splitProgramsStandAloneAndKeepTheirLines() {
    String text = "\uFEFF#a = 1\r\n// -----\r\n#a = #b\r\n// -----\r\n#c = #a\r\n";
    assertEquals(
        List.of(3, 5),
        Program.verifySplit(text, Map.of()).stream().map(Diagnostic::line).toList());
  }

  @Test
  void printsAsMlirsRunnerDoes() {
    var printed = new StringBuilder();
    Program.parse("""
        func.func private @printMemrefI64(memref<*xi64>)
        func.func @show(%t: tensor<2x3xi64>) {
          %m = bufferization.to_memref %t : tensor<2x3xi64> to memref<2x3xi64>
          %u = memref.cast %m : memref<2x3xi64> to memref<*xi64>
          call @printMemrefI64(%u) : (memref<*xi64>) -> ()
          return
        }""").compile().withOutput(printed::append).call((Object)
        new long[][] {{1, 2, 3}, {4, 5, -6}});
    assertEquals("""
        Unranked Memref base@ = 0x0 rank = 2 offset = 0 sizes = [2, 3] strides = [3, 1] data =\s
        [[1,   2,   3],\s
         [4,   5,   -6]]
        """, printed.toString());
  }

  @Test
  void threadsShareOneCompiledFunction() throws InterruptedException {
    CompiledFunction main = Program.parse(TEXT).compile();
    int[] exact = new int[16];
    List<Thread> threads = IntStream.range(0, exact.length)
        .mapToObj(t -> new Thread(() -> {
          for (int i = 0; i < 500; i++) {
            Object product =
                main.call(RING.fromLongs(t, i), RING.fromLongs(0, 0, 0, 1)).get(0);
            exact[t] += RING.fromLongs(-i, 0, 0, t).equals(product) ? 1 : 0;
          }
        }))
        .toList();
    threads.forEach(Thread::start);
    for (Thread thread : threads) {
      thread.join();
    }
    assertEquals(16 * 500, IntStream.of(exact).sum());
  }

  @Test
  void messagesDoNotGrowWithTheInput() {
    String name = "n".repeat(50_000);
    String ring = "<ring = <coefficientType = i32, polynomialModulus = <"
        + IntStream.range(1, 5000).mapToObj(i -> "x**" + i).collect(joining(" + ")) + ">>>";
    Program program =
        Program.parse("#%s = 1\nfunc.func @%1$s(%%a: %s) { return }".formatted(name, ring));
    List<Executable> refusals = List.of(
        () -> Program.parse(name + ".x"),
        () -> Program.parse("func.func @f() { return %" + name + " : i1 }"),
        () -> Program.parse("func.func @f(%a: " + ring + ") -> i1 { return %a : i1 }"),
        () -> Program.parse("#" + name + " = 1", Map.of(name + "x", "2")),
        () -> program.compile(name + "x"),
        () -> program.compile().call(),
        () -> program.compile().call(Ring.negacyclic(4, 17).zero()));
    for (Executable refusal : refusals) {
      String message = assertThrows(IllegalArgumentException.class, refusal).getMessage();
      assertTrue(message.length() < 800, message);
    }
  }
}
