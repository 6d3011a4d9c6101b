package org.polyring.schemes;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.polyring.schemes.Fixtures.assertBetween;
import static org.polyring.schemes.Fixtures.assertExhausted;
import static org.polyring.schemes.Fixtures.assertRefused;
import static org.polyring.schemes.Fixtures.bytes;
import static org.polyring.schemes.Meeting.REQUEST;
import static org.polyring.schemes.Meeting.deviationBits;

import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.polyring.NttPoly;
import org.polyring.schemes.bgv.Bgv;
import org.polyring.schemes.ckks.Ckks;
import org.polyring.schemes.ckks.CkksParameters;
import org.polyring.schemes.internal.Bits;

/** Key generation, and decryption by all the parties. */
class ThresholdTest {
  private final Bgv bgv = Fixtures.bgvCommittee(256, 3);

  private static <C extends Ciphertext, V> V timesNext(Scheme<C, V> scheme, V values, int bits) {
    var m = new Meeting<>(scheme);
    C y = m.timesNext(values);
    return scheme.decrypt(y, m.consent(y, bits));
  }

  @Test
  void allPartiesTogetherComputeAndDecrypt() {
    long[] values = {2, 3, 5}, products = Arrays.copyOf(new long[] {6, 15}, 256);
    assertArrayEquals(products, timesNext(bgv, values, 40));
    assertArrayEquals(products, timesNext(Fixtures.bfvCommittee(256, 3), values, 40));
    Ckks ckks = Fixtures.ckksCommittee(256, 3);
    assertEquals(-0.125, timesNext(ckks, new double[] {0.5, -0.25}, 20)[0], 1e-4);
  }

  @Test
  void complexSlotsAreDecrypted() {
    Ckks ckks = Fixtures.ckksCommittee(256, 3);
    var m = new Meeting<>(ckks);
    var z = ckks.encrypt(ckks.encode(new double[] {0.5}, new double[] {-0.25}), m.key);
    var square = m.on.multiply(z, z);
    List<ThresholdKey> two = m.thresholdKeys(2).subList(1, 3);
    for (List<Share> shares : List.of(m.consent(square, 20), m.consent(square, two))) {
      double[][] slots = ckks.decryptComplex(square, shares);
      assertEquals(0.1875, slots[0][0], 1e-4);
      assertEquals(-0.25, slots[1][0], 1e-4);
    }
  }

  @Test
  void theEstimateCountsAllTheParties() {
    var m = new Meeting<>(
        Ckks.of(CkksParameters.builder().insecureDegree(2048).parties(3).build()));
    var zero = m.scheme.encrypt(new double[0], m.key);
    for (var c : List.of(zero, m.on.rotate(zero, 1))) {
      assertEquals(c.noise().deviationBits(), deviationBits(m.phase(c)), 0.25);
    }
    var steps = m.on.steps();
    var square = steps.multiply(zero, zero, steps.newCiphertext());
    steps.reshape(square, 3, square.level(), square.scale(), zero.noise(), square);
    steps.relinearize(square, square);
    // The product itself, of two errors, has about the deviation of the relinearization.
    double product = 2 * zero.noise().deviationBits() + 6.5;
    double expected = Bits.hypot(product, square.noise().deviationBits());
    assertEquals(expected, deviationBits(m.phase(square)), 0.5);
  }

  /** What the first party's share adds to c1·s. */
  private static <C extends Ciphertext> NttPoly noise(Meeting<C, ?> m, C c, Share share) {
    NttPoly c1 = c.polynomials().get(1);
    return c1.multiplySubtract(
        Fixtures.secretIn(m.secret(0), c1.ring()), Meeting.polynomial(share, c1.ring()));
  }

  @Test
  void aDecryptionShareIsFloodedToTheStatedWidth() {
    Bgv wide = Fixtures.bgvCommittee(4096, 3);
    var m = new Meeting<>(wide);
    var x = wide.encrypt(new long[] {1}, m.key);
    double bound = m.model().boundBits(x.noise());
    // The width is rounded up to a quarter of a bit, and 4096 samples give it to 0.02 bits.
    for (int bits : new int[] {10, 30}) {
      Share share = wide.decryptionShare(x, m.secret(0), bits);
      assertBetween(bits - 0.1, bits + 0.35, deviationBits(noise(m, x, share)) - bound);
    }
    assertEquals(24, m.model().floodingBits());
    Share byDefault = wide.decryptionShare(x, m.secret(0));
    assertBetween(23.9, 24.35, deviationBits(noise(m, x, byDefault)) - bound);
    assertExhausted("reserveBits", () -> m.consent(x, 200));
  }

  @Test
  void tooFewFloodingBitsAreRefused() {
    var m = new Meeting<>(bgv);
    var x = bgv.encrypt(new long[] {1}, m.key);
    for (int bits : new int[] {-1, 0, 9}) {
      assertRefused("must be from 10", () -> m.consent(x, bits));
      assertRefused("must be from 10", () -> bgv.reencryptionShare(x, m.secret(0), m.key, bits));
    }
  }

  @Test
  void aRetryGivesTheSameShare() {
    var m = new Meeting<>(bgv);
    var x = bgv.encrypt(new long[] {1}, m.key);
    byte[] share = bytes(bgv.decryptionShare(x, m.secret(0))::writeTo);
    var storedX = Meeting.copy(x::writeTo, bgv::readCiphertext);
    SecretKey storedKey = Meeting.copy(m.secret(0)::writeTo, bgv::readSecretKey);
    assertArrayEquals(share, bytes(bgv.decryptionShare(storedX, storedKey)::writeTo));
  }

  @Test
  void slightlyOtherEstimatesDrawNoNewNoise() {
    var m = new Meeting<>(bgv);
    var x = bgv.encrypt(new long[] {1}, m.key);
    var steps = m.on.steps();
    Set<NttPoly> noises = new HashSet<>();
    for (int i = 0; i < 100; i++) {
      NoiseEstimate estimate = x.noise().shift(i / 1000.0);
      var y = steps.reshape(x, 2, x.level(), x.scale(), estimate, steps.newCiphertext());
      noises.add(noise(m, y, bgv.decryptionShare(y, m.secret(0))));
    }
    assertBetween(1, 2, noises.size());
  }

  /** Equal noise under two masks would cancel, and leave a known multiple of the secret. */
  @Test
  void aChangeInAnyLimbOfTheMaskDrawsNewNoise() {
    var m = new Meeting<>(bgv);
    var x = bgv.encrypt(new long[] {1}, m.key);
    NttPoly c1 = x.polynomials().get(1);
    Set<NttPoly> noises = new HashSet<>(List.of(noise(m, x, m.consent(x, 20).get(0))));
    for (int limb = 0; limb < c1.ring().limbCount(); limb++) {
      long[] row = c1.array(limb);
      row[255] = row[255] == 0 ? 1 : 0;
      noises.add(noise(m, x, m.consent(x, 20).get(0)));
    }
    assertEquals(1 + c1.ring().limbCount(), noises.size());
  }

  @Test
  void fewerOrOtherSharesAreRefused() {
    var m = new Meeting<>(bgv);
    var x = bgv.encrypt(new long[] {1}, m.key);
    List<Share> s = m.consent(x, 10);
    Share stranger = bgv.decryptionShare(x, bgv.newSecretKey(), 10);
    assertRefused("each of the 3 parties", () -> bgv.decrypt(x, s.subList(0, 2)));
    assertRefused(
        "each of the 3 parties", () -> bgv.decrypt(x, List.of(s.get(0), s.get(1), s.get(1))));
    assertRefused("add up to", () -> bgv.decrypt(x, List.of(s.get(0), s.get(1), stranger)));
    assertRefused("this ciphertext", () -> bgv.decrypt(m.on.negate(x), s));
    assertRefused("different secret keys", () -> bgv.decrypt(x, m.parties.get(0).secretKey()));
    assertRefused("first round", () -> m.committee.publicKey(s));
    assertRefused("second round", () -> m.committee.evaluationKeys(m.first, m.first));
    assertRefused("this seed and request", () -> bgv.committee(new byte[32], KeyRequest.none())
        .publicKey(m.first));
    assertThrows(IllegalStateException.class, () -> m.parties.get(0).firstShare());
    assertRefused("parties(n)", () -> Fixtures.bgv(64, 1).committee(new byte[32], REQUEST));
  }
}
