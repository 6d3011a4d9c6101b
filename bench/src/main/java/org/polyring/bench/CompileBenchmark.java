package org.polyring.bench;

import static java.util.stream.Collectors.joining;

import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.Warmup;
import org.polyring.ir.CompiledFunction;
import org.polyring.ir.Program;

/** How parsing and compiling grow with the number of ops, and with the size of a constant. */
@Warmup(iterations = 4, time = 3)
@Measurement(iterations = 5, time = 3)
public class CompileBenchmark extends BenchmarkBase {
  @Param({"ops-10000", "ops-100000", "dense-100000", "dense-1048576"})
  public String program;

  private String text;

  @Setup
  public void prepare() {
    int size = Integer.parseInt(program.substring(program.indexOf('-') + 1));
    text = program.startsWith("ops") ? chain(size) : dense(size);
  }

  /** Sums and products of recent values, none of them dead or repeated. */
  private static String chain(int count) {
    var text = new StringBuilder("""
        !p = !polynomial.polynomial<ring=<coefficientType=!mod_arith.int<12289>, polynomialModulus=<1 + x**1024>>>
        func.func @main(%v0: !p, %v1: !p) -> !p {
        """);
    var random = new SplittableRandom(1);
    String[] names = {"add", "sub", "mul"};
    for (int i = 2; i < count + 2; i++) {
      int earlier = Math.max(0, i - 2 - random.nextInt(8));
      text.append("  %%v%d = polynomial.%s %%v%d, %%v%d : !p\n"
          .formatted(i, names[random.nextInt(3)], i - 1, earlier));
    }
    return text + "  return %v" + (count + 1) + " : !p\n}";
  }

  private static String dense(int count) {
    String entries = new SplittableRandom(1)
        .longs(count, 0, 1L << 50)
        .mapToObj(Long::toString)
        .collect(joining(", "));
    return """
        !t = tensor<%dxi64>
        func.func @main() -> !t {
          %%0 = arith.constant dense<[%s]> : !t
          return %%0 : !t
        }""".formatted(count, entries);
  }

  @Benchmark
  @OutputTimeUnit(TimeUnit.MILLISECONDS)
  public CompiledFunction parseAndCompile() {
    return Program.parse(text).compile();
  }
}
