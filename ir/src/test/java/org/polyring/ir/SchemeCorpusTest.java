package org.polyring.ir;

import static java.util.stream.Collectors.toSet;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.polyring.ntt.NttPrimes;

/** Gives HEIR's own files in the lwe, bgv and ckks dialects their verdicts and known answers. */
class SchemeCorpusTest {
  private static Path corpus() {
    return Corpus.folder("polyring.schemeCorpus", "scheme-ir");
  }

  @TestFactory
  Stream<DynamicTest> everyFileGetsItsVerdict() throws IOException {
    Path corpus = corpus();
    return Corpus.manifest(corpus).stream()
        .map(row -> dynamicTest(row.get(0), () -> {
          String text = Files.readString(corpus.resolve(row.get(0)));
          List<Diagnostic> faults = Program.verifySplit(text, Map.of());
          assertEquals(
              CorpusTest.markedLines(text),
              faults.stream().map(Diagnostic::line).collect(toSet()),
              faults::toString);
        }));
  }

  private static String read(String file) throws IOException {
    return Files.readString(corpus().resolve(file));
  }

  private static List<?> run(String text, Object argument) {
    return (List<?>) Program.parse(text)
        .compileEncrypted(EncryptedFunction.Options.DEFAULT.allowInsecure())
        .run(argument)
        .get(0);
  }

  @Test
  void theSumNeedsLargerParametersAndThenIs528() throws IOException {
    String text = read("simple_sum.mlir");
    int[] ramp = IntStream.rangeClosed(1, 32).toArray();
    assertThrows(ProgramException.class, () -> run(text, ramp));
    long[] primes = NttPrimes.find(4096, 60, 2);
    String larger = text.replace("1095233372161 :", primes[0] + " :")
            .replace(
                "func.func @simple_sum",
                "module attributes {bgv.schemeParam = #bgv.scheme_param<logN = 7, Q = [%s], P = [%s], plaintextModulus = 65537>} { func.func @simple_sum"
                    .formatted(primes[0], primes[1]))
        + "\n}";
    assertEquals(BigInteger.valueOf(528), run(larger, ramp).get(0));
  }

  @Test
  void theSeriesGivesTheCube() throws IOException {
    assertEquals(
        8,
        (Double)
            run(read("chebyshev.mlir").replace("logN = 16", "logN = 10"), 2).get(0),
        1e-5);
  }

  @Test
  void primesThatDifferFromTheModulesAreRefused() throws IOException {
    String text = read("bootstrap.mlir");
    var e = assertThrows(ProgramException.class, () -> run(text, 0.5));
    assertTrue(e.getMessage().contains("other primes"), e.getMessage());
  }

  @Test
  void withUsablePrimesTheBootstrapKeepsItsValues() throws IOException {
    String text = read("bootstrap.mlir");
    long[] q = NttPrimes.find(128, 45, 14);
    q[0] = NttPrimes.find(128, 55, 1)[0];
    Matcher chain = Pattern.compile("elements = <(.*?)>").matcher(text);
    assertTrue(chain.find());
    String[] unusable = chain.group(1).split(", ", -1);
    for (int i = 0; i < q.length; i++) {
      text = text.replace(unusable[i], q[i] + " : i64");
    }
    text = text.replaceFirst("logN = 14, Q = \\[.*?]", "logN = 7, Q = " + Arrays.toString(q))
        .replace(" = 60>", " = 45>");
    double[] values = {0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8};
    List<?> slots = run(text, values);
    for (int i = 0; i < values.length; i++) {
      assertEquals(values[i], (Double) slots.get(i), 1e-4);
    }
  }
}
