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
import org.junit.jupiter.api.Test;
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
