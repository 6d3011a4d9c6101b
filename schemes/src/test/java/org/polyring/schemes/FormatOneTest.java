package org.polyring.schemes;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.polyring.schemes.EngineUnderTest.ENGINE;
import static org.polyring.schemes.Fixtures.assertExhausted;

import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputStream;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.polyring.schemes.bfv.Bfv;
import org.polyring.schemes.bfv.BfvCiphertext;
import org.polyring.schemes.bfv.BfvParameters;
import org.polyring.schemes.bgv.Bgv;
import org.polyring.schemes.bgv.BgvCiphertext;
import org.polyring.schemes.bgv.BgvParameters;
import org.polyring.schemes.ckks.Ckks;
import org.polyring.schemes.ckks.CkksCiphertext;
import org.polyring.schemes.ckks.CkksEvaluator;
import org.polyring.schemes.ckks.CkksParameters;

/** Files in format 1, at degree 8, which every later release must read. Never write them again. */
class FormatOneTest {
  private static InputStream open(String name) {
    return FormatOneTest.class.getResourceAsStream("/format-1/" + name);
  }

  /** After the parameters: the three kinds of keys, then (2, 3) under the secret and the public key. */
  private static <C extends Ciphertext, V> V evaluate(Scheme<C, V> scheme, V values, InputStream in)
      throws IOException {
    SecretKey secret = scheme.readSecretKey(in);
    C fresh = scheme.encrypt(values, scheme.readPublicKey(in));
    Evaluator<C, V> on = scheme.evaluator(scheme.readEvaluationKeys(in), ENGINE);
    C product = on.multiply(scheme.readCiphertext(in), on.rotate(scheme.readCiphertext(in), 1));
    assertEquals(-1, in.read());
    return scheme.decrypt(on.assume(on.add(product, fresh), 0, 10), secret);
  }

  @Test
  void keysAndCiphertextsStillWork() throws IOException {
    try (InputStream in = open("ckks.bin")) {
      Ckks ckks = Ckks.of(CkksParameters.readInsecure(in));
      assertArrayEquals(new double[] {7, 5, 0, 0}, evaluate(ckks, new double[] {1, 5}, in), 1e-6);
    }
    long[] expected = Arrays.copyOf(new long[] {7, 5}, 8);
    try (InputStream in = open("bgv.bin")) {
      assertArrayEquals(
          expected, evaluate(Bgv.of(BgvParameters.readInsecure(in)), new long[] {1, 5}, in));
    }
    try (InputStream in = open("bfv.bin")) {
      assertArrayEquals(
          expected, evaluate(Bfv.of(BfvParameters.readInsecure(in)), new long[] {1, 5}, in));
    }
  }

  @Test
  void sharesStillDecrypt() throws IOException {
    try (InputStream in = open("shares.bin")) {
      Bgv bgv = Bgv.of(BgvParameters.readInsecure(in));
      BgvCiphertext c = bgv.readCiphertext(in);
      assertEquals(42, bgv.decrypt(c, List.of(bgv.readShare(in), bgv.readShare(in)))[0]);
    }
  }

  /** For each scheme: the scheme, an encryption of 2, and the secret key. */
  @Test
  void serializedObjectsStillOpen() throws Exception {
    try (var in = new ObjectInputStream(open("objects.ser"))) {
      assertEquals(
          2, ((Ckks) next(in)).decrypt((CkksCiphertext) next(in), (SecretKey) next(in))[0], 1e-6);
      assertEquals(2, ((Bgv) next(in)).decrypt((BgvCiphertext) next(in), (SecretKey) next(in))[0]);
      assertEquals(2, ((Bfv) next(in)).decrypt((BfvCiphertext) next(in), (SecretKey) next(in))[0]);
    }
  }

  private static Object next(ObjectInputStream in) throws IOException, ClassNotFoundException {
    return Serialization.allowingInsecure(in::readObject);
  }

  /** Its primes leave no room to see a wrap, and it has no range but the magnitude bound. */
  @Test
  void anOldProductIsRefusedUntilItsRangeIsAssumed() throws IOException {
    try (InputStream in = open("ckks.bin")) {
      Ckks ckks = Ckks.of(CkksParameters.readInsecure(in));
      SecretKey secret = ckks.readSecretKey(in);
      ckks.readPublicKey(in);
      CkksEvaluator on = ckks.evaluator(ckks.readEvaluationKeys(in), ENGINE);
      CkksCiphertext x = ckks.readCiphertext(in), small = on.assume(x, 0, 3);
      assertEquals(3, ckks.decrypt(x, secret)[1], 1e-6);
      assertExhausted("on.assume", () -> ckks.decrypt(on.multiply(x, x), secret));
      assertEquals(9, ckks.decrypt(on.multiply(small, small), secret)[1], 1e-6);
    }
  }
}
