package org.polyring.schemes.tfhe;

import static java.util.Objects.requireNonNull;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.polyring.schemes.tfhe.Party.assertRefused;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.polyring.schemes.Serialization;

class TfheBytesTest {
  interface Writer {
    void writeTo(OutputStream out) throws IOException;
  }

  private static byte[] bytes(Writer... writers) throws IOException {
    var out = new ByteArrayOutputStream();
    for (Writer writer : writers) {
      writer.writeTo(out);
    }
    return out.toByteArray();
  }

  static InputStream stream(Writer... writers) throws IOException {
    return new ByteArrayInputStream(bytes(writers));
  }

  /** Parameters, both keys, a fresh 1, its negation by a gate, and a byte holding 201. Returns them written again. */
  private static byte[] check(InputStream in) throws IOException {
    Tfhe tfhe = Tfhe.of(TfheParameters.readInsecure(in));
    TfheSecretKey key = tfhe.readSecretKey(in);
    TfheEvaluationKeys keys = tfhe.readEvaluationKeys(in);
    TfheCiphertext one = tfhe.readCiphertext(in), zero = tfhe.readCiphertext(in);
    TfheInteger integer = tfhe.readInteger(in);
    check(tfhe, key, keys, one, zero, integer);
    assertEquals(-1, in.read());
    return bytes(
        tfhe.parameters()::writeTo,
        key::writeTo,
        keys::writeTo,
        one::writeTo,
        zero::writeTo,
        integer::writeTo);
  }

  private static void check(
      Tfhe tfhe,
      TfheSecretKey key,
      TfheEvaluationKeys keys,
      TfheCiphertext one,
      TfheCiphertext zero,
      TfheInteger integer) {
    TfheEvaluator on = tfhe.evaluator(keys);
    assertEquals(1, tfhe.decrypt(one, key));
    assertEquals(0, tfhe.decrypt(zero, key));
    assertEquals(1, tfhe.decrypt(on.xor(one, zero), key));
    assertEquals(146, tfhe.decrypt(on.integers().add(integer, integer), key));
  }

  private static void checkSerialized(InputStream in) throws IOException, ClassNotFoundException {
    var objects = new ObjectInputStream(in);
    var parameters = (TfheParameters) next(objects);
    var tfhe = (Tfhe) next(objects);
    assertEquals(parameters, tfhe.parameters());
    check(
        tfhe,
        (TfheSecretKey) next(objects),
        (TfheEvaluationKeys) next(objects),
        (TfheCiphertext) next(objects),
        (TfheCiphertext) next(objects),
        (TfheInteger) next(objects));
  }

  private static Object next(ObjectInputStream in) throws IOException, ClassNotFoundException {
    return Serialization.allowingInsecure(in::readObject);
  }

  static byte[] sample(Party p, boolean serialized) throws IOException {
    TfheParameters parameters = p.tfhe.parameters();
    TfheCiphertext one = p.encrypt(1, 1), zero = p.on.nand(one, one);
    TfheInteger integer = p.tfhe.encryptInteger(201, 8, p.key);
    if (!serialized) {
      return bytes(
          parameters::writeTo,
          p.key::writeTo,
          p.on.keys()::writeTo,
          one::writeTo,
          zero::writeTo,
          integer::writeTo);
    }
    return bytes(out -> {
      try (var objects = new ObjectOutputStream(out)) {
        for (Object value : List.of(parameters, p.tfhe, p.key, p.on.keys(), one, zero, integer)) {
          objects.writeObject(value);
        }
      }
    });
  }

  @ParameterizedTest
  @MethodSource("org.polyring.schemes.tfhe.Party#all")
  void everythingComesBack(Party p) throws Exception {
    byte[] stored = sample(p, false);
    assertArrayEquals(stored, check(new ByteArrayInputStream(stored)));
    checkSerialized(new ByteArrayInputStream(sample(p, true)));
  }

  @Test
  void theCompactFormsAreSerializable() throws Exception {
    Party p = Party.UINT4;
    TfhePublicKey key = shipped(p.key.publicKey());
    TfheList list = shipped(p.tfhe.newList().addSigned(-43, 7).encrypt(key));
    assertEquals(-43, p.tfhe.decrypt(shipped(p.on.compact(shipped(list.integer(0)))), p.key));
  }

  @SuppressWarnings("unchecked") // A copy has its original's class.
  private static <T> T shipped(T value) throws IOException, ClassNotFoundException {
    return (T) next(new ObjectInputStream(stream(out -> {
      try (var objects = new ObjectOutputStream(out)) {
        objects.writeObject(value);
      }
    })));
  }

  /** These files are never written again: they also pin how seeds expand. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "original.bin",
        "gates.bin",
        "uint4.bin",
        "gates.ser",
        "tfhe-rs-gates.bin",
        "tfhe-rs-uint4.bin",
        "version-2.bin",
        "version-2.ser"
      })
  void storedSamplesOpen(String name) throws Exception {
    try (InputStream in = requireNonNull(getClass().getResourceAsStream(name))) {
      if (name.endsWith(".ser")) {
        checkSerialized(in);
      } else {
        check(new ByteArrayInputStream(check(in)));
      }
    }
  }

  @Test
  void versionTwoIsWrittenAsItWasStored() throws IOException {
    try (InputStream in = requireNonNull(getClass().getResourceAsStream("version-2.bin"))) {
      byte[] stored = in.readAllBytes();
      assertArrayEquals(stored, check(new ByteArrayInputStream(stored)));
    }
  }

  /** The first two files were written when GATES and UINT4 stood for TFHE-go's sets. */
  @Test
  void aFileOfAnotherSetNamesTheParametersThatOpenIt() throws IOException {
    assertNames("gates.bin", TfheParameters.GATES, TfheParameters.TFHE_GO_BINARY, "TFHE_GO_BINARY");
    assertNames("uint4.bin", TfheParameters.UINT4, TfheParameters.TFHE_GO_UINT4, "TFHE_GO_UINT4");
    assertNames("original.bin", TfheParameters.GATES, TfheParameters.ORIGINAL, "ORIGINAL");
  }

  private void assertNames(String file, TfheParameters tried, TfheParameters right, String name)
      throws IOException {
    try (InputStream in = requireNonNull(getClass().getResourceAsStream(file))) {
      TfheParameters stored = TfheParameters.readInsecure(in);
      int n = stored.lweDimension(), degree = stored.degree();
      assertEquals(stored, right.withInsecureSizes(n, degree));
      assertRefused(
          () -> Tfhe.of(tried.withInsecureSizes(n, degree)).readSecretKey(in),
          "Tfhe.of(TfheParameters.%s.withInsecureSizes(%d, %d))".formatted(name, n, degree));
    }
  }

  @Test
  void theAdviceRepeatsTheCallsThatWereMade() throws IOException {
    assertAdvice(
        TfheParameters.GATES, TfheParameters.TFHE_GO_BINARY, "(TfheParameters.TFHE_GO_BINARY)");
    assertAdvice(
        TfheParameters.UINT4, TfheParameters.TFHE_GO_UINT4, "(TfheParameters.TFHE_GO_UINT4)");
    assertAdvice(
        TfheParameters.GATES.withMessageBits(2).withFailureProbability(0x1p-40),
        TfheParameters.TFHE_GO_BINARY.withFailureProbability(0x1p-40).withMessageBits(2),
        "TFHE_GO_BINARY.withFailureProbability(0x1p-40).withMessageBits(2))");
    assertAdvice(
        TfheParameters.GATES,
        TfheParameters.GATES.withFailureProbability(1e-9),
        "TfheParameters.read");
  }

  private static void assertAdvice(TfheParameters tried, TfheParameters right, String advice)
      throws IOException {
    Tfhe owner = Tfhe.of(right);
    try (TfheSecretKey key = owner.newSecretKey()) {
      InputStream in = stream(owner.encryptBit(true, key)::writeTo);
      assertRefused(() -> Tfhe.of(tried).readCiphertext(in), advice);
    }
  }

  @Test
  void aFreshCiphertextIsItsSeed() throws IOException {
    Tfhe tfhe = Tfhe.of(TfheParameters.UINT4);
    try (TfheSecretKey key = tfhe.newSecretKey()) {
      byte[] stored = bytes(tfhe.encrypt(13, key)::writeTo);
      assertEquals(100, stored.length);
      assertEquals(13, tfhe.decrypt(tfhe.readCiphertext(new ByteArrayInputStream(stored)), key));
    }
  }

  @Test
  void aStoredCiphertextKeepsItsRangeAndTheSourcesOfItsNoise() throws IOException {
    Party p = Party.UINT4;
    TfheCiphertext x = p.on.multiply(p.encrypt(2, 3), -2),
        back = p.tfhe.readCiphertext(stream(x::writeTo));
    assertEquals(List.of(-6, -4, 0), List.of(back.smallest(), p.decrypt(back), back.largest()));
    assertTrue(back.noise() > 0);
    assertEquals(0, p.on.subtract(x, back).noise());
  }

  @Test
  void damageAndMistakesAreRefused() throws IOException {
    Party p = Party.GATES;
    Tfhe other = Party.ORIGINAL.tfhe;
    TfheCiphertext x = p.on.not(p.encrypt(1, 1));
    byte[] whole = bytes(x::writeTo), keys = bytes(p.on.keys()::writeTo);
    for (int i = 0; i < whole.length; i++) {
      byte[] cut = Arrays.copyOf(whole, i), flipped = whole.clone();
      flipped[i] ^= 4;
      for (byte[] damaged : List.of(cut, flipped)) {
        assertThrows(
            IllegalArgumentException.class,
            () -> p.tfhe.readCiphertext(new ByteArrayInputStream(damaged)));
      }
    }
    assertThrows(
        IllegalArgumentException.class,
        () -> p.tfhe.readEvaluationKeys(new ByteArrayInputStream(keys, 0, keys.length - 1)));
    assertRefused(() -> other.readCiphertext(stream(x::writeTo)), "parameters");
    assertRefused(() -> other.readSecretKey(stream(p.key::writeTo)), "parameters");
    assertRefused(() -> other.readEvaluationKeys(new ByteArrayInputStream(keys)), "parameters");
    assertRefused(() -> p.tfhe.readInteger(stream(x::writeTo)), "holds a TFHE ciphertext");
    assertRefused(() -> TfheParameters.read(stream(p.tfhe.parameters()::writeTo)), "readInsecure");
    assertEquals(TfheParameters.GATES, TfheParameters.read(stream(TfheParameters.GATES::writeTo)));
  }
}
