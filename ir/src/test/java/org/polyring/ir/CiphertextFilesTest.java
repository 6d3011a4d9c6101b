package org.polyring.ir;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.polyring.ir.SchemeProgram.Kind;
import org.polyring.schemes.Ciphertext;
import org.polyring.schemes.SecretKey;

/** No file is taken for another, even where parameters, counts and levels are all equal. */
class CiphertextFilesTest {
  private static final int HEADER_BYTES = 78;
  private static final int DIGEST_BYTES = 32;

  private static final String TEXT = "#note = \"a b\"\n#k = 1 : i32\n" + module("""
      func.func @f(%x: !ct4, %y: !ct4) -> (!ct4, !ct4) {
        %s = bgv.add %x, %y : (!ct4, !ct4) -> !ct4
        %d = bgv.sub %x, %y : (!ct4, !ct4) -> !ct4
        return %s, %d : !ct4, !ct4
      }
      func.func @g(%x: !ct4, %y: !ct4) -> (!ct4, !ct4) {
        return %y, %x : !ct4, !ct4
      }
      """);

  private final EncryptedFunction function = compile(TEXT, "f", Map.of());
  private final SecretKey key = function.newSecretKey();
  private final List<Ciphertext> inputs = function.encrypt(key, 5, 3);
  private final List<Ciphertext> results =
      function.evaluator(key.evaluationKeys(function.keyRequest())).evaluate(inputs);

  @AfterEach
  void closeKey() {
    key.close();
  }

  private static String module(String functions) {
    return new SchemeProgram(Kind.BGV, false, false).module(functions);
  }

  private static EncryptedFunction compile(String text, String entry, Map<String, String> defines) {
    return Program.parse(text, defines)
        .compileEncrypted(EncryptedFunction.Options.DEFAULT.allowInsecure().entry(entry));
  }

  private byte[] inputFile() throws IOException {
    var out = new ByteArrayOutputStream();
    function.files().writeInputs(inputs, out);
    return out.toByteArray();
  }

  private byte[] resultFile(EncryptedFunction writer) throws IOException {
    var out = new ByteArrayOutputStream();
    writer.files().writeResults(results, out);
    return out.toByteArray();
  }

  private static byte[] bare(List<Ciphertext> ciphertexts) throws IOException {
    var out = new ByteArrayOutputStream();
    for (Ciphertext ciphertext : ciphertexts) {
      ciphertext.writeTo(out);
    }
    return out.toByteArray();
  }

  private static InputStream stream(byte[]... parts) {
    var joined = new ByteArrayOutputStream();
    Stream.of(parts).forEach(joined::writeBytes);
    return new ByteArrayInputStream(joined.toByteArray());
  }

  /** Returns the first slot of each result. */
  private String open(EncryptedFunction reader, byte[]... parts) throws IOException {
    return reader.decrypt(key, reader.files().readResults(stream(parts))).stream()
        .map(slots -> ((List<?>) slots).get(0))
        .toList()
        .toString();
  }

  private static void assertRefused(String words, Executable call) {
    String message = assertThrows(IllegalArgumentException.class, call).getMessage();
    assertTrue(message.contains(words), message);
  }

  @Test
  void filesMayFollowOneAnotherInAStream() throws IOException {
    InputStream in = stream(inputFile(), resultFile(function), new byte[] {7});
    List<Ciphertext> computed = function
        .evaluator(key.evaluationKeys(function.keyRequest()))
        .evaluate(function.files().readInputs(in));
    assertEquals("[8, 2]", open(function, bare(computed)));
    assertEquals("[8, 2]", open(function, bare(function.files().readResults(in))));
    assertEquals(7, in.read());
  }

  @Test
  void theOtherRoleIsRefused() {
    assertRefused("inputs, not its results", () -> open(function, inputFile()));
    assertRefused(
        "results, not its inputs", () -> function.files().readInputs(stream(resultFile(function))));
  }

  static Stream<String> otherPrograms() {
    return Stream.of(TEXT.replace("sub %x, %y", "sub %y, %x"), TEXT.replace("a b", "ab"));
  }

  @ParameterizedTest
  @MethodSource("otherPrograms")
  void anotherProgramIsRefused(String text) {
    EncryptedFunction other = compile(text, "f", Map.of());
    assertRefused("another program", () -> open(other, resultFile(function)));
    assertRefused("another program", () -> other.files().readInputs(stream(inputFile())));
  }

  @Test
  void anotherEntryOrDefineIsRefused() throws IOException {
    assertRefused("--entry", () -> open(compile(TEXT, "g", Map.of()), resultFile(function)));
    byte[] file = resultFile(compile(TEXT, "f", Map.of("k", "2 : i32")));
    assertRefused("--define", () -> open(function, file));
    assertRefused("--define", () -> open(compile(TEXT, "f", Map.of("k", "3 : i32")), file));
    assertEquals("[8, 2]", open(compile(TEXT, "@f", Map.of("#k", "2:i32")), file));
  }

  static Stream<String> sameProgram() {
    return Stream.of(
        TEXT.replace("\n", "\r\n"),
        TEXT.replace("\n", "\r"),
        "\uFEFF" + TEXT.strip(),
        "// a \"title\n" + TEXT.replace("\n", " // and a remark\n\n"),
        TEXT.replace("  ", "\t").replace(", ", ",").replace(" : ", "\u00A0: "));
  }

  @ParameterizedTest
  @MethodSource("sameProgram")
  void layoutAndCommentsDoNotMakeAnotherProgram(String text) throws IOException {
    assertEquals("[8, 2]", open(compile(text, "f", Map.of()), resultFile(function)));
  }

  @Test
  void ciphertextsCannotBeSwappedReplacedOrDropped() throws IOException {
    byte[] file = resultFile(function);
    byte[] header = Arrays.copyOf(file, HEADER_BYTES);
    byte[] digest = Arrays.copyOfRange(file, file.length - DIGEST_BYTES, file.length);
    byte[] sum = bare(results.subList(0, 1));
    byte[] difference = bare(results.subList(1, 2));
    assertEquals("[8, 2]", open(function, header, sum, difference, digest));
    assertRefused("were changed", () -> open(function, header, difference, sum, digest));
    assertRefused("were changed", () -> open(function, header, sum, sum, digest));
    assertRefused("was cut", () -> open(function, header, sum, difference));
    assertRefused("a ciphertext", () -> open(function, header, sum, digest));
    byte[] arguments = inputFile();
    byte[] otherBody = Arrays.copyOfRange(arguments, HEADER_BYTES, arguments.length);
    assertRefused("were changed", () -> open(function, header, otherBody));
    assertRefused(
        "must hold 2",
        () -> function.files().writeResults(results.subList(0, 1), new ByteArrayOutputStream()));
  }

  @Test
  void aDamagedHeaderIsNotCalledAnotherProgram() throws IOException {
    byte[] file = resultFile(function);
    for (int i = 5; i < HEADER_BYTES; i++) {
      byte[] damaged = file.clone();
      damaged[i] ^= 1;
      assertRefused("damaged", () -> open(function, damaged));
      byte[] cut = Arrays.copyOf(file, i);
      assertRefused("damaged", () -> open(function, cut));
    }
    file[4] = 2;
    assertRefused("version 2", () -> open(function, file));
  }

  @Test
  void bareCiphertextsAreReadUnlessTheyAreFreshWhereNoneCanBe() throws IOException {
    assertEquals(2, function.files().readInputs(stream(bare(inputs))).size());
    assertEquals("[8, 2]", open(function, bare(results)));
    assertRefused("fresh encryption", () -> open(function, bare(inputs)));
    assertEquals("[5, 3]", open(compile(TEXT, "g", Map.of()), bare(inputs)));
  }

  private static EncryptedFunction withBody(String body) {
    return compile(module("""
        func.func @same(%a: !ct4) -> !ct4 { return %a : !ct4 }
        func.func @minus(%a: !ct4) -> !ct4 {
          %b = bgv.negate %a : !ct4
          return %b : !ct4
        }
        func.func @f(%x: !ct4, %n: index) -> !ct4 {
          %c0 = arith.constant 0 : index
          %c1 = arith.constant 1 : index
          %t = tensor.from_elements %x : tensor<1x!ct4>
          %e = tensor.extract %t[%c0] : tensor<1x!ct4>
          BODY
          return %r : !ct4
        }""".replace("BODY", body)), "f", Map.of());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "%r = tensor.extract %t[%n] : tensor<1x!ct4>",
        "%r = func.call @same(%e) : (!ct4) -> !ct4",
        """
        %r = scf.for %i = %c0 to %n step %c1 iter_args(%y = %e) -> (!ct4) {
          %z = bgv.negate %y : !ct4
          scf.yield %z : !ct4
        }""",
        """
        %is = arith.cmpi eq, %n, %c0 : index
        %r = scf.if %is -> (!ct4) { scf.yield %e : !ct4 } else {
          %z = bgv.negate %e : !ct4
          scf.yield %z : !ct4
        }"""
      })
  void anArgumentThatComesBackIsAResult(String body) throws IOException {
    EncryptedFunction passing = withBody(body);
    List<Ciphertext> computed = passing
        .evaluator(key.evaluationKeys(passing.keyRequest()))
        .evaluate(passing.encrypt(key, 5), 0);
    assertEquals("[5]", open(passing, bare(computed)));
  }

  @Test
  void anArgumentIsFollowedThroughTensorsAndCalls() {
    EncryptedFunction negating = withBody("%r = func.call @minus(%e) : (!ct4) -> !ct4");
    assertRefused("fresh encryption", () -> open(negating, bare(negating.encrypt(key, 5))));
  }
}
