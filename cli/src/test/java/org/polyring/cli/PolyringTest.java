package org.polyring.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.RandomAccessFile;
import java.io.StringWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.polyring.IntPolynomial;
import org.polyring.Ring;
import org.polyring.internal.Limits;

class PolyringTest {
  @TempDir
  Path folder;

  private String file(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text).toString();
  }

  @Test
  void multipliesAFileByStandardInput() throws IOException {
    String a = file("a.csv", "\uFEFF1\r\n2\r\n3\r\n4\r\n");
    var outcome =
        Outcome.withInput("[5, 6, 7, 8]", "multiply", "--degree=4", "--modulus=17", a, "-");
    assertEquals("12 15 2 9", outcome.success());
  }

  @Test
  void printsAllCoefficientsOfAShortProduct() throws IOException {
    String a = file("a", "-1");
    var outcome =
        Outcome.of("multiply", "--degree", "4", "--modulus", "2**64", a, file("b", "1 2"));
    assertEquals("18446744073709551615 18446744073709551614 0 0", outcome.success());
  }

  @Test
  void multipliesPolynomialText() {
    var outcome = Outcome.of(
        "multiply", "--degree=2^12", "--modulus=2^61-1", "-e", "1 + x**4095", "-e", "3 + 2x");
    assertEquals(IntPolynomial.parse("1 + 2x + 3x**4095").toString(), outcome.success());
  }

  @Test
  void takesTextThatStartsWithAMinus() {
    var outcome = Outcome.of("multiply", "--degree=4", "--modulus=17", "-e", "-1 + x", "-e", "-2x");
    assertEquals(IntPolynomial.parse("2x + 15x**2").toString(), outcome.success());
  }

  /** The printouts of PARI 2.15 and SymPy are real ones. */
  @ParameterizedTest
  @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
          3*xbar^3 + xbar + 5                                        | 5 + x + 3x**3
          -h + 1                                                     | 1 + 96x
          -V                                                         | 96x
          -e^2                                                       | 96x**2
          Mod(Mod(3, 97)*x^3 + Mod(1, 97)*x + Mod(5, 97), x^4 + 1)   | 5 + x + 3x**3
          Mod(Mod(3,97)*x^3+Mod(1,97)*x+Mod(5,97),x^4+1)             | 5 + x + 3x**3
          Mod(3, 97)*x^3 + Mod(1, 97)*x + Mod(5, 97)                 | 5 + x + 3x**3
          Mod(3*x^3 - x + 5, x^4 + 1)                                | 5 + 96x + 3x**3
          Mod(Mod(5, 97), x^4 + 1)                                   | 5
          Poly(3*x**3 - x + 5, x, modulus=97)                        | 5 + 96x + 3x**3
          Poly(x + 1, x, domain='ZZ')                                | 1 + x
          3 mod 97*y**3 + 96 mod 97*y + 5 mod 97                     | 5 + 96x + 3x**3
          3*x**3 - x + 5 + <x**4 + 1>                                | 5 + 96x + 3x**3
          """)
  void readsWhatAlgebraSystemsPrint(String text, String element) {
    var outcome = Outcome.of("multiply", "--degree=4", "--modulus=97", "-e", text, "-e", "1");
    assertEquals(element, outcome.success());
  }

  @ParameterizedTest
  @CsvSource(delimiter = '|', textBlock = """
          Mod(3, 17)*x                  | the modulus 17
          Poly(x + 1, x, modulus=17)    | the modulus 17
          Mod(x + 1, x^4 - 1)           | another polynomial modulus
          Mod(3, 97)*x + Mod(1, 97)*y   | column 27
          1 + 2*x + O(x^3)              | more than one variable
          2D                            | SEAL
          """)
  void refusesAnElementOfAnotherRing(String text, String words) {
    Outcome.of("multiply", "--degree=4", "--modulus=97", "-e", text, "-e", "1")
        .assertFails(1, words);
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void everySubcommandReadsPipes() throws IOException, InterruptedException {
    String program = "func.func @main(%a: i32) -> i32 { return %a : i32 }";
    assertEquals(
        "3 10 8 0",
        Outcome.of("multiply", "--degree=4", "--modulus=17", pipe("a", "1 2"), pipe("b", "3 4"))
            .success());
    assertEquals("", Outcome.of("verify", pipe("verify", program)).success());
    assertTrue(Outcome.of("lower", pipe("lower", program)).success().contains("main"));
    assertEquals(
        "[7]",
        Outcome.of("run", pipe("run", program), "--args", "@" + pipe("args", "[7]"))
            .success());
  }

  private String pipe(String name, String text) throws IOException, InterruptedException {
    Path pipe = folder.resolve(name);
    assertEquals(0, new ProcessBuilder("mkfifo", pipe.toString()).start().waitFor());
    var writer = new Thread(new FutureTask<>(() -> Files.writeString(pipe, text)));
    writer.setDaemon(true);
    writer.start();
    return pipe.toString();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "HUGE",
        "help HUGE",
        "explain --HUGE",
        "explain --ring HUGE",
        "primes --degree 4 --bits HUGE",
        "verify HUGE",
        "verify a --define HUGE",
        "multiply --degree 4 --modulus 17 -e 1 -e HUGE"
      })
  void aMessageDoesNotGrowWithTheArguments(String args) {
    var outcome = Outcome.of(args.replace("HUGE", "z".repeat(100_000)).split(" ", -1));
    assertTrue(outcome.status() != 0 && outcome.err().length() < 1000, outcome::err);
  }

  @Test
  void takesARingAttribute() throws IOException {
    String cyclic =
        "#polynomial.ring<coefficientType=i32, coefficientModulus=17, polynomialModulus=<-1 + x**4>>";
    var outcome =
        Outcome.of("multiply", "--ring", cyclic, file("a", "1 2 3 4"), file("b", "5 6 7 8"));
    assertEquals("15 0 15 9", outcome.success());
  }

  @Test
  void printsZeroInARingWithoutDegree() throws IOException {
    String ring = "#polynomial.ring<coefficientType=i32, coefficientModulus=4>";
    String two = file("two", "2 2");
    assertEquals("0", Outcome.of("multiply", "--ring", ring, two, two).success());
  }

  @Test
  void explainsARing() {
    var outcome = Outcome.of("explain", "--degree", "256", "--modulus", "3329");
    assertEquals(Ring.negacyclic(256, 3329).explain().strip(), outcome.success());
  }

  @Test
  void listsPrimes() {
    var outcome = Outcome.of("primes", "--degree", "4096", "--bits", "17", "--count", "2");
    assertEquals(List.of("114689", "65537"), outcome.success().lines().toList());
  }

  @ParameterizedTest
  @ValueSource(strings = {"--help", "multiply --help", "explain -h", "primes --help", "help run"})
  void helps(String args) {
    assertTrue(Outcome.of(args.split(" ", -1)).success().startsWith("Usage: polyring"));
  }

  @Test
  void tellsItsVersion() {
    assertTrue(Outcome.of("--version").success().startsWith("polyring "));
  }

  @ParameterizedTest
  @CsvSource(delimiter = '|', textBlock = """
          divide                                             | 2 | see 'polyring --help'
          multipy                                            | 2 | the commands are multiply, explain
          explain --degre 4 --modulus 17                     | 2 | unknown option '--degre'
          verify a.mlir b.mlir                               | 2 | unexpected argument 'b.mlir'
          multiply --degree 4 -e 1 -e 1                      | 2 | both --degree and --modulus
          multiply --ring r --degree 4 --modulus 5 -e 1 -e 1 | 2 | either --ring
          multiply --degree 4 --modulus 17 -e 1              | 2 | expected two polynomials
          multiply --degree 4 --modulus 17 -e 1 -e           | 2 | -e needs a polynomial
          multiply --degree 4 --modulus 17 - -               | 2 | only once
          multiply --degree 4 --modulus 17 - absent.txt      | 1 | cannot read absent.txt
          multiply --degree 4 --modulus 17 - .               | 1 | cannot read .
          explain --degree 4 --modulus 0                     | 1 | coefficientModulus should not be 0
          explain --degree 4 --modulus -1                    | 1 | coefficientModulus should be positive
          explain --degree 4 --modulus seven                 | 2 | expected an integer
          explain --degree 2^40 --modulus 17                 | 2 | between 1 and 2^20
          primes --degree 4096 --bits 17 --count 3           | 1 | 114689
          """)
  void refusesWithOneMessage(String args, int status, String words) {
    var outcome = Outcome.withInput("1", args.split(" ", -1));
    outcome.assertFails(status, words);
    assertEquals(1, outcome.err().lines().count(), outcome.err());
  }

  @Test
  void asksForASubcommand() {
    Outcome.of().assertFails(2, "--help");
  }

  @Test
  void refusesAHugeFileUnread() throws IOException {
    String huge = file("huge", "");
    try (var sparse = new RandomAccessFile(huge, "rw")) {
      sparse.setLength(Limits.MAX_TEXT_BYTES + 1L);
    }
    Outcome.of("multiply", "--degree=4", "--modulus=17", huge, huge).assertFails(1, "256 MiB");
  }

  @Test
  void failsWhenTheOutputIsLost() throws IOException {
    Writer closed = Writer.nullWriter();
    closed.close();
    var err = new StringWriter();
    String[] args = {"primes", "--degree=4", "--bits=20"};
    int status = Polyring.run(
        args, InputStream.nullInputStream(), new PrintWriter(closed), new PrintWriter(err));
    new Outcome(status, "", err.toString()).assertFails(1, "cannot write");
  }
}
