package org.polyring.schemes.tfhe;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.polyring.schemes.tfhe.Party.assertFails;
import static org.polyring.schemes.tfhe.Party.assertRefused;

import java.util.Arrays;
import java.util.List;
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
}
