package org.polyring.schemes.tfhe;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.polyring.schemes.tfhe.Party.assertFails;
import static org.polyring.schemes.tfhe.Party.assertRefused;
import static org.polyring.schemes.tfhe.TfheBytesTest.stream;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.polyring.sampling.Sampler;

class TfhePublicKeyTest {
  static List<Party> parties() {
    return List.of(Party.GATES, Party.UINT4, Party.TFHE_GO_UINT4);
  }

  static List<TfheParameters> published() {
    return List.of(TfheParameters.GATES, TfheParameters.UINT4, TfheParameters.TFHE_GO_UINT4);
  }

  @ParameterizedTest
  @MethodSource("parties")
  void itsCiphertextsMixWithTheSecretKeys(Party p) {
    TfhePublicKey key = p.key.publicKey();
    assertEquals(1, p.decrypt(p.on.xor(p.tfhe.encryptBit(true, key), p.encrypt(0, 1))));
    // Under GATES, the 256 digits need four masks here.
    TfheInteger wide = p.tfhe.encryptSigned(-1900, 256, key);
    assertEquals(-1900, p.tfhe.decrypt(wide, p.key));
    TfheInteger product = p.on
        .integers()
        .multiply(p.tfhe.encryptInteger(11, 8, key), p.tfhe.encryptInteger(13, 8, p.key));
    assertEquals(143, p.tfhe.decrypt(product, p.key));
    assertFalse(Arrays.equals(p.tfhe.encrypt(1, key).words, p.tfhe.encrypt(1, key).words));
  }

  /** A binary key has a mean, so each sample takes keys of its own to be independent. */
  @ParameterizedTest
  @MethodSource("published")
  void noiseFollowsTheFormula(TfheParameters parameters) {
    var sampler = Sampler.fromSeed(new byte[32]);
    int keys = 60, length = parameters.dimension(), places = 16;
    double squares = 0;
    for (int i = 0; i < keys; i++) {
      TfheSecretKey key = TfheSecretKey.generate(parameters, sampler);
      SharedMasks zeros = TfhePublicKey.generate(key, sampler).encrypt(new int[length], sampler);
      for (int index = 0; index < length; index += length / places) {
        TfheCiphertext x = zeros.extract(index, 1);
        squares += Math.pow(key.measureNoise(x), 2);
        assertTrue(x.noise() * x.noise() > 127 * parameters.noise.publicKey);
      }
    }
    assertEquals(1, squares / (keys * places) / parameters.noise.publicKey, 0.2);
  }

  @Test
  void mistakesAreRefused() {
    assertRefused(Party.ORIGINAL.key::publicKey, "take GATES or UINT4");
    TfhePublicKey key = Party.GATES.key.publicKey();
    assertRefused(() -> Party.UINT4.tfhe.encrypt(1, key), "parameters");
    assertRefused(() -> Party.GATES.tfhe.encrypt(2, key), "from 0 to 1");
    TfheSecretKey other = Party.GATES.tfhe.newSecretKey();
    assertRefused(
        () -> Party.GATES.tfhe.decrypt(Party.GATES.tfhe.encrypt(1, key), other), "secret key");
    other.close();
    assertFails(IllegalStateException.class, other::publicKey, "closed");
  }

  @ParameterizedTest
  @MethodSource("parties")
  void aListOfManyMasksComesBack(Party p) throws IOException {
    TfheList.Builder builder = p.tfhe.newList().addBit(true);
    IntStream.range(0, 50).forEach(i -> builder.addSigned(-i, 7 + i).addInteger(i, 6));
    TfheList list = p.tfhe.readList(stream(builder.encrypt(p.key.publicKey())::writeTo));
    assertEquals(101, list.size());
    assertEquals(1, p.decrypt(list.ciphertext(0)));
    for (int i = 0; i < 50; i++) {
      assertEquals(7 + i, list.integer(1 + 2 * i).bits());
      assertEquals(-i, p.tfhe.decrypt(list.integer(1 + 2 * i), p.key));
      assertEquals(i, p.tfhe.decrypt(list.integer(2 + 2 * i), p.key));
    }
    assertRefused(() -> list.integer(0), "take it with ciphertext(0)");
    assertRefused(() -> list.ciphertext(1), "take it with integer(1)");
    assertRefused(() -> list.integer(101), "has 101 values");
  }

  @Test
  void aListHoldsFromNoValueToItsLimit() throws IOException {
    Party p = Party.UINT4;
    TfhePublicKey key = p.key.publicKey();
    TfheList.Builder builder = p.tfhe.newList();
    assertEquals(0, p.tfhe.readList(stream(builder.encrypt(key)::writeTo)).size());
    IntStream.range(0, 4096).forEach(i -> builder.add(i % 16, 15));
    assertFails(IllegalStateException.class, () -> builder.addBit(true), "at most 4096");
    assertEquals(
        15, p.decrypt(p.tfhe.readList(stream(builder.encrypt(key)::writeTo)).ciphertext(4095)));
    assertRefused(() -> builder.encrypt(Party.GATES.key.publicKey()), "parameters");
  }

  @Test
  void aKeyAndAListTakeAboutOneMask() throws IOException {
    Tfhe tfhe = Tfhe.of(TfheParameters.UINT4);
    try (TfheSecretKey secret = tfhe.newSecretKey()) {
      TfhePublicKey key = secret.publicKey();
      assertTrue(stream(key::writeTo).available() < 16_600);
      TfheList list = tfhe.newList().addSigned(-1900, 32).addInteger(7, 32).encrypt(key);
      assertTrue(stream(list::writeTo).available() < 16_900);
    }
  }
}
