package org.polyring.schemes.tfhe;

import static java.util.Objects.requireNonNull;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.io.InputStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Stored objects under the keys of two older samples. These files are never written again. */
class TfheSamplesTest {
  record Owner(Tfhe tfhe, TfheSecretKey key, TfheEvaluator on) {
    static Owner of(String set) throws IOException {
      try (InputStream in = open("tfhe-rs-" + set)) {
        Tfhe tfhe = Tfhe.of(TfheParameters.readInsecure(in));
        return new Owner(tfhe, tfhe.readSecretKey(in), tfhe.evaluator(tfhe.readEvaluationKeys(in)));
      }
    }
  }

  private static InputStream open(String name) {
    return requireNonNull(TfheSamplesTest.class.getResourceAsStream(name + ".bin"));
  }

  /** -43 in 7 bits with a sign, and 5 in 3 bits without. */
  @ParameterizedTest
  @ValueSource(strings = {"gates", "uint4"})
  void integersKeepTheirSignAndWidth(String set) throws IOException {
    Owner o = Owner.of(set);
    try (InputStream in = open("integers-" + set)) {
      TfheInteger signed = o.tfhe.readInteger(in), unsigned = o.tfhe.readInteger(in);
      assertEquals(-22, o.tfhe.decrypt(o.on.integers().shiftRight(signed, 1), o.key));
      assertEquals(2, o.tfhe.decrypt(o.on.integers().add(unsigned, unsigned), o.key));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"gates", "uint4"})
  void aPublicKeyEncrypts(String set) throws IOException {
    Owner o = Owner.of(set);
    try (InputStream in = open("public-key-" + set)) {
      TfheInteger x = o.tfhe.encryptSigned(-43, 7, o.tfhe.readPublicKey(in));
      assertEquals(43, o.tfhe.decrypt(o.on.integers().negate(x), o.key));
    }
  }

  /** A bit that is 1, -43 in 7 bits, and 5 in 100 bits, which takes several masks under GATES. */
  @ParameterizedTest
  @ValueSource(strings = {"gates", "uint4"})
  void aListGivesItsValues(String set) throws IOException {
    Owner o = Owner.of(set);
    try (InputStream in = open("list-" + set)) {
      TfheList list = o.tfhe.readList(in);
      TfheIntegerEvaluator on = o.on.integers();
      TfheInteger chosen = on.select(list.ciphertext(0), list.integer(1), on.signedConstant(0, 7));
      assertEquals(-43, o.tfhe.decrypt(chosen, o.key));
      assertEquals(5, o.tfhe.decrypt(list.integer(2), o.key));
    }
  }

  /** -43 in 7 bits, and a message that is -1. */
  @ParameterizedTest
  @ValueSource(strings = {"gates", "uint4"})
  void resultsDecrypt(String set) throws IOException {
    Owner o = Owner.of(set);
    try (InputStream in = open("results-" + set)) {
      assertEquals(-43, o.tfhe.decrypt(o.tfhe.readResult(in), o.key));
      assertEquals(-1, o.tfhe.decrypt(o.tfhe.readResult(in), o.key));
    }
  }
}
