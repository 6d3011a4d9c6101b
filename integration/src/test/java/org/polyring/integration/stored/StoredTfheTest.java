package org.polyring.integration.stored;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.polyring.integration.stored.Sample.Form;
import org.polyring.schemes.tfhe.Tfhe;
import org.polyring.schemes.tfhe.TfheCiphertext;
import org.polyring.schemes.tfhe.TfheEvaluationKeys;
import org.polyring.schemes.tfhe.TfheEvaluator;
import org.polyring.schemes.tfhe.TfheInteger;
import org.polyring.schemes.tfhe.TfheParameters;
import org.polyring.schemes.tfhe.TfheSecretKey;

/** Today's TFHE computes on what release b13eed8 stored under each of its three sets. */
class StoredTfheTest {
  private record Stored(Sample sample, Tfhe tfhe) {
    static Stored open(String folder, Form form) {
      var sample = new Sample(folder, form);
      Sample.Reader<TfheParameters> reader =
          sample.isSecure() ? TfheParameters::read : TfheParameters::readInsecure;
      TfheParameters parameters = sample.get("parameters", TfheParameters.class, reader);
      Tfhe tfhe =
          form == Form.BYTES ? Tfhe.of(parameters) : sample.deserialized("scheme", Tfhe.class);
      assertEquals(parameters, tfhe.parameters());
      return new Stored(sample, tfhe);
    }

    TfheSecretKey secret() {
      return sample.get("secret-key", TfheSecretKey.class, tfhe::readSecretKey);
    }

    TfheEvaluator evaluator() {
      return tfhe.evaluator(
          sample.get("evaluation-keys", TfheEvaluationKeys.class, tfhe::readEvaluationKeys));
    }

    TfheCiphertext ciphertext(String name) {
      return sample.get(name, TfheCiphertext.class, tfhe::readCiphertext);
    }

    TfheInteger integer(String name) {
      return sample.get(name, TfheInteger.class, tfhe::readInteger);
    }

    boolean decryptBit(TfheCiphertext bit) {
      return tfhe.decryptBit(bit, secret());
    }

    @Override
    public String toString() {
      return sample.toString();
    }
  }

  private static Stream<Stored> sets(String suffix) {
    return Stream.of("tfhe-original", "tfhe-gates", "tfhe-uint4")
        .flatMap(set -> Stream.of(Form.values()).map(form -> Stored.open(set + suffix, form)));
  }

  static Stream<Stored> toys() {
    return sets("");
  }

  static Stream<Stored> secure() {
    return sets("-secure");
  }

  @ParameterizedTest
  @MethodSource("toys")
  void oldKeysRunGatesOnOldAndNewBits(Stored stored) {
    TfheEvaluator on = stored.evaluator();
    TfheCiphertext fresh = stored.tfhe().encryptBit(true, stored.secret());
    for (String name : new String[] {"yes", "bootstrapped", "constant"}) {
      assertTrue(stored.decryptBit(on.and(stored.ciphertext(name), fresh)), name);
    }
    assertFalse(stored.decryptBit(on.and(stored.ciphertext("no"), fresh)));
  }

  @ParameterizedTest
  @MethodSource("toys")
  void oldIntegersAreSubtracted(Stored stored) {
    TfheInteger difference = stored
        .evaluator()
        .integers()
        .subtract(stored.integer("integer-sum"), stored.integer("integer"));
    assertEquals(77, stored.tfhe().decrypt(difference, stored.secret()));
  }

  @ParameterizedTest
  @EnumSource(Form.class)
  void anOldSumKeepsItsRangeAndIsLookedUp(Form form) {
    Stored stored = Stored.open("tfhe-uint4", form);
    TfheCiphertext seven = stored.ciphertext("linear");
    assertEquals(7, seven.largest());
    TfheCiphertext half = stored.evaluator().bootstrap(seven, stored.tfhe().table(m -> m / 2));
    assertEquals(3, stored.tfhe().decrypt(half, stored.secret()));
  }

  @ParameterizedTest
  @MethodSource("secure")
  void thePublishedSetsDecryptAndEncrypt(Stored stored) {
    assertTrue(stored.decryptBit(stored.ciphertext("yes")));
    assertFalse(stored.decryptBit(stored.ciphertext("no")));
    assertTrue(stored.decryptBit(stored.tfhe().encryptBit(true, stored.secret())));
  }

  /** Keys of full size take seconds to make, so one set stands for the three. */
  @Test
  void anOldSecretOfFullSizeMakesNewKeys() {
    Stored stored = Stored.open("tfhe-gates-secure", Form.BYTES);
    TfheEvaluator on = stored.tfhe().evaluator(stored.secret().evaluationKeys());
    assertTrue(stored.decryptBit(on.xor(stored.ciphertext("yes"), stored.ciphertext("no"))));
  }
}
