package org.polyring.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InvalidObjectException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.RandomAccessFile;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import java.util.zip.CRC32C;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.polyring.ByteFormat;
import org.polyring.Ring;
import org.polyring.RingAttr;
import org.polyring.ntt.NttPlan;
import org.polyring.sampling.Distribution;
import org.polyring.sampling.Sampler;
import org.polyring.torus.Gadget;
import org.polyring.torus.Torus;

/** Input past a limit is refused before its memory is taken, which a small heap shows. */
class LimitsTest {
  private static final String DIGITS = "7".repeat(1_000_000);
  private static final String DEGREE = "1048576";
  private static final String BITS = "16384 bits";
  private static final String DEEP = "limit of 200";
  private static final String BYTES = "limit of 1073741824";
  private static final String NO_F = "!p = !polynomial.polynomial<ring=<coefficientType=f64>>\n";

  @Test
  void hugeInputIsRefusedInASmallHeap(@TempDir Path folder)
      throws IOException, InterruptedException {
    Process jvm = new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-Xmx128m",
            "-cp",
            System.getProperty("java.class.path"),
            LimitsTest.class.getName(),
            folder.toString())
        .redirectErrorStream(true)
        .start();
    String output = new String(jvm.getInputStream().readAllBytes(), UTF_8);
    assertEquals(0, jvm.waitFor(), output);
  }

  /** Fails at the first input that is not refused in the right words. */
  public static void main(String[] arguments) throws Exception {
    Path folder = Path.of(arguments[0]);
    options();
    files(folder);
    programs();
    programArguments(folder);
    libraryCalls();
    records();
  }

  private static void options() {
    text(DEGREE, "x**2000000000");
    text(BITS, DIGITS);
    text("expected a term", "(".repeat(100_000));
    ring(DEGREE, "i32, polynomialModulus=<x**2000000000>");
    ring(BITS, "i16000000");
    ring(BITS, "i64, coefficientModulus=" + DIGITS);
    ring(DEEP, "!rns.rns<".repeat(100_000));
    ring("256 limbs", "!rns.rns<" + "!mod_arith.int<1>,".repeat(100_000));
    // Made monic, this f alone would fill the heap.
    ring(BYTES, "i16384, polynomialModulus=<" + repeat(100_000, "x**%s + ") + "3x**1000000>");
    command(DEGREE, "", "explain", "--degree=2000000000", "--modulus=17");
    command(BITS, "", "explain", "--degree=4", "--modulus=2**2000000000");
    command(BITS, "", "explain", "--degree=4", "--modulus=" + DIGITS);
    command("65536", "", "primes", "--degree=4", "--bits=60", "--count=2000000000");
  }

  private static void files(Path folder) throws IOException {
    coefficients(BITS, DIGITS);
    coefficients(BITS, DIGITS + ".0");
    coefficients(DEEP, "[".repeat(100_000));
    coefficients("2^20", "1000, ".repeat(2_000_000));
    String large = folder.resolve("large").toString();
    try (var file = new RandomAccessFile(large, "rw")) {
      file.setLength(3L << 30);
    }
    command("256 MiB", "", "verify", large);
    command("256 MiB", "", "multiply", "--degree=4", "--modulus=17", large, large);
  }

  private static void programs() {
    program(DEGREE, "#f = #polynomial.int_polynomial<x**2000000000>");
    program(BITS, "!t = i16000000");
    program(BITS, "#n = " + DIGITS + " : i64");
    program(DEEP, "#a = " + "[".repeat(100_000));
    program(DEEP, "#a = " + "{a = ".repeat(100_000));
    program(DEEP, "#a = loc" + "(".repeat(100_000));
    program(DEEP, "#a = dense<" + "[".repeat(100_000));
    program(DEEP, "!t = " + "tensor<".repeat(100_000));
    program(DEEP, "!t = " + "!polyring.data<@A<".repeat(100_000));
    program(DEEP, "!t = tensor<" + "1x".repeat(100_000) + "i8>");
    program(DEEP, "module {".repeat(100_000));
    program(DEEP, "!t0 = i8\n" + repeat(100, "!t%2$s = !polyring.data<@A<!t%1$s, !t%1$s>>\n"));
    program("1 GiB", "#a = dense<1> : tensor<1000000x1000000xi8>");
    program("1 GiB", "func.func @f() { %m = memref.alloca() : memref<1000000000000xi8> return }");
    program(
        "1 GiB",
        "!p = !polynomial.polynomial<ring=<coefficientType=i16384, polynomialModulus=<x**1000000>>>");
    program("does not have the shape", "#a = dense<[1]> : tensor<100000000xi8>");
    program("are named", "func.func @f() { %a:2000000000 = arith.constant 1 return }");
    program(DEEP, "func.func @f() { call @f() : () -> () return }");
    program(
        "limit of 800",
        "func.func @main() { %t = arith.constant true call @g(%t) : (i1) -> () return }"
            + "func.func @g(%c: i1) {" + "scf.if %c {".repeat(190)
            + "func.call @g(%c) : (i1) -> ()" + "}".repeat(190) + "return }");
    for (String length : List.of("1000000", "100000000")) {
      program(DEGREE, NO_F + """
          func.func @square() -> !p {
            %t = arith.constant dense<1.0> : tensor<Nxf64>
            %a = polynomial.from_tensor %t : tensor<Nxf64> -> !p
            %b = polynomial.mul %a, %a : !p
            return %b : !p
          }""".replace("N", length));
    }
    command(BITS, "#q = 1", "verify", "-", "--define=q=" + DIGITS);
  }

  private static void programArguments(Path folder) throws IOException {
    Path file = folder.resolve("arguments.json");
    argument("5461 digits", "i64", DIGITS, file);
    argument("800 levels", "i64", "[".repeat(100_000), file);
    argument(DEGREE, "!p", "[" + "1,".repeat(2_000_000) + "1]", file);
    argument("a list of 100000000", "tensor<1x100000000xi8>", "[[1]]", file);
    String ragged = "[[" + "1,".repeat(9999) + "1]" + ",[1]".repeat(9999) + "]";
    argument("element 1: expected a list of 10000", "tensor<10000x10000xi8>", ragged, file);
  }

  private static void libraryCalls() throws Exception {
    Ring free = Ring.of(RingAttr.parse("<coefficientType=i64>"), Ring.Overflow.WIDEN);
    call(DEGREE, () -> NttPlan.of(1 << 30, 3221225473L));
    call(DEGREE, () -> Ring.negacyclic(2_000_000_000, 17));
    call(BITS, () -> Ring.negacyclic(4, BigInteger.ONE.shiftLeft(16_000_000)));
    call("256 limbs", () -> Ring.rns(4, IntStream.range(1, 300).asLongStream().toArray()));
    call(BYTES, () -> Ring.negacyclic(1 << 20, BigInteger.ONE.shiftLeft(16_000)));
    call(BYTES, () -> Gadget.of(Torus.of(17), 1, 1).newDigits(Ring.negacyclic(4, 17), 1 << 30));
    call("2097152", () -> Ring.negacyclic(4, 17).fromLongs(new long[3_000_000]));
    call(DEGREE, () -> free.monomial(1, 2_000_000_000));
    call(DEGREE, () -> free.fromLongs(1, 1).power(2_000_000_000));
    call("16384", () -> free.constant(3).power(2_000_000_000));
    call("134217728", () -> Sampler.create().sample(Distribution.binary(), 2_000_000_000));
  }

  private static void records() throws Exception {
    header(
        "claims 1099511627776 coefficients",
        6,
        ByteBuffer.allocate(8).putLong(1L << 40).array());
    header("truncated", 6, ByteBuffer.allocate(8).putLong(1 << 20).array());
    header("256 MiB", 18, ByteBuffer.allocate(4).putInt(2_000_000_000).array());
    header("truncated", 18, ByteBuffer.allocate(4).putInt(256 << 20).array());

    // 700 kB of small terms, which dividing by the leading 3 would widen to 2 kB each.
    var ring = new ByteArrayOutputStream();
    var out = new DataOutputStream(ring);
    out.writeInt(100_000);
    for (int exponent = 0; exponent < 100_000; exponent++) {
      out.writeInt(exponent);
      out.write(new byte[] {0, 1, (byte) (exponent == 99_999 ? 3 : 1)});
    }
    out.write(new byte[] {0, 1, 8, 0, 64});
    out.write(new byte[2047 + 2]);
    ByteBuffer record = ByteBuffer.allocate(26 + ring.size() + 4);
    record.put("PLYR\1".getBytes(UTF_8)).putInt(18, ring.size()).put(26, ring.toByteArray());
    seal(record, 0, 22);
    seal(record, 26, ring.size());
    call("not monic", () -> ByteFormat.readRing(new ByteArrayInputStream(record.array())));
  }

  /** Forges a field of the header, in a plain record and in a serialized polynomial. */
  private static void header(String words, int offset, byte[] field) throws Exception {
    var stream = new ByteArrayOutputStream();
    try (var out = new ObjectOutputStream(stream)) {
      out.writeObject(Ring.negacyclic(4, 17).zero());
    }
    byte[] bytes = stream.toByteArray();
    int start = new String(bytes, ISO_8859_1).indexOf("PLYR");
    seal(ByteBuffer.wrap(bytes).put(start + offset, field), start, 22);
    call(words, () -> ByteFormat.readPoly(new ByteArrayInputStream(bytes, start, bytes.length)));
    call(words, () -> new ObjectInputStream(new ByteArrayInputStream(bytes)).readObject());
  }

  private static void seal(ByteBuffer record, int start, int length) {
    var crc = new CRC32C();
    crc.update(record.slice(start, length));
    record.putInt(start + length, (int) crc.getValue());
  }

  private static String repeat(int count, String format) {
    return IntStream.range(0, count).mapToObj(i -> format.formatted(i, i + 1)).collect(joining());
  }

  private static void text(String words, String polynomial) {
    command(words, "", "multiply", "--degree=4", "--modulus=17", "-e", polynomial, "-e", "1");
  }

  private static void ring(String words, String rest) {
    command(words, "", "explain", "--ring=<coefficientType=" + rest + ">");
  }

  private static void coefficients(String words, String file) {
    command(words, file, "multiply", "--degree=4", "--modulus=17", "-", "-e", "1");
  }

  private static void program(String words, String text) {
    command(words, text, "run", "-");
  }

  private static void argument(String words, String type, String json, Path file)
      throws IOException {
    String program = NO_F + "func.func @f(%a: " + type + ") { return }";
    command(words, program, "run", "-", "--args=@" + Files.writeString(file, "[" + json + "]"));
  }

  private static void command(String words, String input, String... arguments) {
    Outcome outcome = Outcome.withInput(input, arguments);
    expect(
        words,
        outcome.status() == 0 ? "accepted" : outcome.err().lines().toList().get(0));
  }

  private static void call(String words, Callable<?> action) throws Exception {
    try {
      expect(words, "accepted, as a " + action.call().getClass());
    } catch (IllegalArgumentException | InvalidObjectException e) {
      expect(words, e.getMessage());
    }
  }

  private static void expect(String words, String message) {
    if (!message.contains(words)) {
      throw new AssertionError("expected '" + words + "', but got: " + message);
    }
  }
}
