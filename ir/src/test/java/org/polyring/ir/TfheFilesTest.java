package org.polyring.ir;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.polyring.ir.Cggi.SMALL;
import static org.polyring.ir.Cggi.assertRefused;
import static org.polyring.ir.TfheSamples.ADDER;
import static org.polyring.ir.TfheSamples.bytes;
import static org.polyring.ir.TfheSamples.stored;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.polyring.schemes.tfhe.TfheCiphertext;
import org.polyring.schemes.tfhe.TfheList;
import org.polyring.schemes.tfhe.TfheSecretKey;

/** The files of a cggi function. The stored samples never change. */
class TfheFilesTest {
  private static final List<Object> SUM = List.of(BigInteger.valueOf(101));

  private final TfheFiles files = ADDER.files();
  private final TfheSecretKey key;
  private final TfheFunction.Evaluator server;

  TfheFilesTest() throws IOException {
    key = ADDER.scheme().readSecretKey(in(stored("secret.key")));
    server = ADDER.evaluator(ADDER.scheme().readEvaluationKeys(in(stored("evaluation.keys"))));
  }

  private static InputStream in(byte[] bytes) {
    return new ByteArrayInputStream(bytes);
  }

  @ParameterizedTest
  @ValueSource(strings = {"apart.ct", "lists.ct"})
  void storedInputsAreEvaluated(String name) throws IOException {
    List<TfheCiphertext> sum = server.evaluate(files.readInputs(in(stored(name))));
    byte[] results = bytes(out -> files.writeResults(server.compact(sum), out));
    assertEquals(SUM, ADDER.decryptCompact(key, files.readResults(in(results))));
  }

  @Test
  void storedResultsAreDecrypted() throws IOException {
    assertEquals(SUM, ADDER.decryptCompact(key, files.readResults(in(stored("results.ct")))));
  }

  @Test
  void wordsFillSeveralLists() throws IOException {
    TfheFunction last = Cggi.compile("""
        func.func @f(%a: tensor<520x!c16>) -> (!c16, !c16) {
          %0 = arith.constant 511 : index
          %1 = arith.constant 519 : index
          %x = tensor.extract %a[%0] : tensor<520x!c16>
          %y = tensor.extract %a[%1] : tensor<520x!c16>
          return %x, %y : !c16, !c16
        }""", SMALL).tfhe();
    int[] words = new Random(1).ints(520, -32768, 32768).toArray();
    List<TfheList> lists = last.encryptCompact(key.publicKey(), words);
    assertEquals(2, lists.size());
    byte[] file = bytes(out -> last.files().writeCompactInputs(lists, out));
    List<TfheCiphertext> outputs =
        last.evaluator(key.evaluationKeys()).evaluate(last.files().readInputs(in(file)));
    assertEquals(
        List.of(BigInteger.valueOf(words[511]), BigInteger.valueOf(words[519])),
        last.decryptCompact(key, server.compact(outputs)));
  }

  @Test
  void aFileOfAnotherRoleProgramOrKindIsRefused() {
    assertRefused(() -> files.readResults(in(stored("lists.ct"))), "evaluate it first");
    assertRefused(() -> files.readInputs(in(stored("results.ct"))), "not its inputs");
    assertRefused(() -> files.readInputs(in(stored("secret.key"))), "no file of ciphertexts");
    TfheFiles other = Cggi.example("neuron", SMALL).tfhe().files();
    assertRefused(() -> other.readInputs(in(stored("apart.ct"))), "another program");
  }

  @Test
  void whatCouldNotBeReadIsNotWritten() {
    OutputStream nowhere = OutputStream.nullOutputStream();
    TfheList integer = ADDER.scheme().newList().addInteger(1, 8).encrypt(key.publicKey());
    assertRefused(() -> files.writeCompactInputs(List.of(integer), nowhere), "bits or digits");
    assertRefused(() -> files.writeInputs(List.of(), nowhere), "must hold 16");
    assertRefused(() -> files.writeResults(List.of(), nowhere), "must hold 8");
  }

  @ParameterizedTest
  @ValueSource(strings = {"apart.ct", "lists.ct", "results.ct"})
  void aChangedByteOrACutIsRefused(String name) {
    byte[] whole = stored(name);
    for (int i = 0; i < whole.length; i += i < 300 ? 1 : 13) {
      byte[] changed = whole.clone();
      changed[i] ^= (byte) (1 + i % 255);
      for (byte[] damaged : List.of(changed, Arrays.copyOf(whole, i))) {
        assertThrows(IllegalArgumentException.class, () -> TfheSamples.read(name, damaged));
      }
    }
  }
}
