package org.polyring.schemes;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.polyring.schemes.Fixtures.assertBetween;
import static org.polyring.schemes.Fixtures.assertRefused;
import static org.polyring.schemes.Fixtures.bytes;
import static org.polyring.schemes.Fixtures.stream;
import static org.polyring.schemes.Meeting.deviationBits;
import static org.polyring.schemes.Meeting.names;

import java.io.Serializable;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.polyring.ByteFormat;
import org.polyring.NttPoly;
import org.polyring.Ring;
import org.polyring.schemes.bfv.Bfv;
import org.polyring.schemes.bfv.BfvParameters;
import org.polyring.schemes.bgv.Bgv;
import org.polyring.schemes.bgv.BgvCiphertext;
import org.polyring.schemes.bgv.BgvParameters;
import org.polyring.schemes.ckks.Ckks;
import org.polyring.schemes.ckks.CkksParameters;
import org.polyring.schemes.internal.Bits;

/** Decryption by t of n parties. */
class DropoutTest {
  private final Bgv bgv = Fixtures.bgvCommittee(256, 3);
  private final Meeting<BgvCiphertext, long[]> m = new Meeting<>(bgv);
  private final List<ThresholdKey> keys = m.thresholdKeys(2);
  private final ThresholdKey a = keys.get(0), b = keys.get(1), c = keys.get(2);
  private final BgvCiphertext x = bgv.encrypt(new long[] {42}, m.key);

  @ParameterizedTest
  @CsvSource({"2, 2", "2, 3", "3, 3", "3, 5", "4, 5"})
  void everyLargeEnoughSetDecrypts(int threshold, int parties) {
    long[] values = {2, 3, 5}, products = Arrays.copyOf(new long[] {6, 15}, 64);
    Consumer<long[]> exact = result -> assertArrayEquals(products, result);
    decryptInEverySet(Fixtures.bgvCommittee(64, parties), threshold, values, exact);
    decryptInEverySet(Fixtures.bfvCommittee(64, parties), threshold, values, exact);
    decryptInEverySet(
        Fixtures.ckksCommittee(64, parties),
        threshold,
        new double[] {0.5, -0.25},
        result -> assertArrayEquals(Arrays.copyOf(new double[] {-0.125}, 32), result, 1e-4));
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 3, 5})
  void theDefaultsLeaveRoomForTheShares(int parties) {
    long[] values = {256, -256, 3};
    Consumer<long[]> exact =
        result -> assertArrayEquals(new long[] {-65536, -768}, Arrays.copyOf(result, 2));
    decryptInEverySet(
        Bgv.of(BgvParameters.builder().parties(parties).build()), parties, values, exact);
    decryptInEverySet(
        Bfv.of(BfvParameters.builder().parties(parties).build()), parties, values, exact);
    decryptInEverySet(
        Ckks.of(CkksParameters.builder().parties(parties).inputRange(-1, 1).build()),
        parties,
        new double[] {0.5, -0.25},
        result -> assertEquals(-0.125, result[0], 0.01));
  }

  private static <C extends Ciphertext, V> void decryptInEverySet(
      Scheme<C, V> scheme, int threshold, V values, Consumer<V> check) {
    var meeting = new Meeting<>(scheme);
    List<ThresholdKey> all = meeting.thresholdKeys(threshold);
    meeting.parties.forEach(Party::close);
    C y = meeting.timesNext(values);
    for (int set = 1; set < 1 << all.size(); set++) {
      int members = set;
      List<ThresholdKey> present = IntStream.range(0, all.size())
          .filter(i -> (members >> i & 1) == 1)
          .mapToObj(all::get)
          .toList();
      if (present.size() >= threshold) {
        check.accept(scheme.decrypt(y, meeting.consent(y, present)));
      } else {
        assertRefused("needs " + threshold + " parties", () -> meeting.consent(y, present));
      }
    }
  }

  @Test
  void theSharesTogetherAreFloodedToTheStatedWidth() {
    var wide = new Meeting<>(Fixtures.bgvCommittee(4096, 3));
    var y = wide.scheme.encrypt(new long[] {1}, wide.key);
    List<ThresholdKey> all = wide.thresholdKeys(2);
    for (int count = 2; count <= 3; count++) {
      NttPoly noise = wide.maskTimesSecret(y).negate();
      for (Share share : wide.consent(y, all.subList(0, count))) {
        noise = noise.add(Meeting.polynomial(share, noise.ring()));
      }
      double each = wide.model().boundBits(y.noise()) + wide.model().floodingBits();
      assertBetween(-0.1, 0.35, deviationBits(noise) - each - Bits.of((double) count) / 2);
    }
  }

  @Test
  void aRetryGivesTheSameShareAndAnotherSetAnother() {
    byte[] share = bytes(m.consent(x, List.of(a, b)).get(0)::writeTo);
    ThresholdKey again = m.thresholdKeys(2).get(0);
    assertArrayEquals(share, bytes(m.consent(x, List.of(again, b)).get(0)::writeTo));
    assertFalse(Arrays.equals(share, bytes(m.consent(x, List.of(a, c)).get(0)::writeTo)));
  }

  /** Without pads, 3·(first share) - 4·(second share) would be noise alone, and give the key away. */
  @Test
  void sharesForTwoSetsAreUnrelated() {
    List<ThresholdKey> byPoint =
        keys.stream().sorted(Comparator.comparing(ThresholdKey::party)).toList();
    Ring ring = x.polynomials().get(0).ring();
    // The weight of point 1 is 2 beside point 2, and 3/2 beside point 3.
    Share first = m.consent(x, List.of(byPoint.get(0), byPoint.get(1))).get(0);
    Share second = m.consent(x, List.of(byPoint.get(0), byPoint.get(2))).get(0);
    assertUniform(Meeting.polynomial(first, ring)
        .multiply(3)
        .subtract(Meeting.polynomial(second, ring).multiply(4)));
  }

  @Test
  void fewerKeysThanTheThresholdDoNotGiveTheSecret() {
    Ring ring = x.polynomials().get(0).ring();
    List<NttPoly> points = new ArrayList<>();
    m.thresholdKeys(3).stream()
        .sorted(Comparator.comparing(ThresholdKey::party))
        .forEach(key -> points.add(Meeting.copy(key::writeTo, in -> {
          Stored.skipHeader(in);
          return ByteFormat.readNttPoly(in).restrict(ring);
        })));
    NttPoly secret = IntStream.range(0, 3)
        .mapToObj(i -> Fixtures.secretIn(m.secret(i), ring))
        .reduce(NttPoly::add)
        .orElseThrow();
    assertEquals(secret, points.get(0).subtract(points.get(1)).multiply(3).add(points.get(2)));
    assertUniform(points.get(0));
    assertUniform(points.get(0).multiply(2).subtract(points.get(1)));
  }

  private static void assertUniform(NttPoly polynomial) {
    BigInteger q = polynomial.ring().modulus();
    assertEquals(Bits.of(q) - Bits.of(12.0) / 2, deviationBits(polynomial), 0.4);
  }

  @Test
  void thoseWhoRemainStartAgainWhenAnotherLeaves() {
    List<Share> unfinished = m.consent(x, keys).subList(0, 2);
    assertRefused(
        "%016x was named as present but gave no share".formatted(c.party()),
        () -> bgv.decrypt(x, unfinished));
    assertEquals(42, bgv.decrypt(x, m.consent(x, List.of(a, b)))[0]);
  }

  @Test
  void aWrongSetOfPartiesIsRefused() {
    assertRefused("not among those present", () -> bgv.decryptionShare(x, a, names(List.of(b, c))));
    assertRefused("not of this committee", () -> bgv.decryptionShare(x, a, Set.of(a.party(), 7L)));
    assertRefused("must be from 10", () -> bgv.decryptionShare(x, a, a.parties(), 0));
    ThresholdKey stranger = new Meeting<>(bgv).thresholdKeys(2).get(0);
    assertRefused("committee", () -> bgv.decryptionShare(x, stranger, stranger.parties()));
    ThresholdKey foreign =
        new Meeting<>(Fixtures.bgvCommittee(64, 3)).thresholdKeys(2).get(0);
    assertRefused("other parameters", () -> bgv.decryptionShare(x, foreign, foreign.parties()));
  }

  @Test
  void sharesThatDoNotBelongTogetherAreRefused() {
    List<Share> ab = m.consent(x, List.of(a, b)), bc = m.consent(x, List.of(b, c));
    assertRefused("gave no share", () -> bgv.decrypt(x, ab.subList(0, 1)));
    assertRefused("2 shares from 1 parties", () -> bgv.decrypt(x, List.of(ab.get(0), ab.get(0))));
    assertRefused(
        "3 shares from 2 parties", () -> bgv.decrypt(x, List.of(ab.get(0), ab.get(1), ab.get(1))));
    assertRefused("different sets", () -> bgv.decrypt(x, List.of(ab.get(0), bc.get(0))));
    assertRefused("this ciphertext", () -> bgv.decrypt(m.on.negate(x), ab));
    assertRefused("0 shares", () -> bgv.decrypt(x, List.of()));

    List<Share> all = m.consent(x, keys);
    for (List<Share> others : List.of(m.consent(x, 20), m.consent(x, m.thresholdKeys(3)))) {
      assertRefused(
          "different sets", () -> bgv.decrypt(x, List.of(all.get(0), all.get(1), others.get(2))));
    }
  }

  @Test
  void piecesThatDoNotBelongTogetherAreRefused() {
    SecretKey own = m.secret(0);
    List<KeyPiece> good = m.piecesFor(0, 2);
    KeyPiece one = good.get(0);
    Committee committee = m.committee;
    assertRefused("each of the 2 others", () -> committee.thresholdKey(own, List.of()));
    assertRefused("each of the 2 others", () -> committee.thresholdKey(own, List.of(one, one)));
    assertRefused("only its own", () -> committee.thresholdKey(own, m.piecesFor(1, 2)));
    assertRefused(
        "different thresholds",
        () -> committee.thresholdKey(own, List.of(one, m.piecesFor(0, 3).get(1))));

    Party newcomer = committee.newParty();
    List<Share> others = List.of(m.first.get(0), m.first.get(2), newcomer.firstShare());
    KeyPiece foreign = committee.keyPieces(m.secret(2), others, 2).get(own.fingerprint());
    assertRefused("or committees", () -> committee.thresholdKey(own, List.of(one, foreign)));
    assertRefused("own first share", () -> committee.keyPieces(newcomer.secretKey(), m.first, 2));
    assertRefused("from 2 to 3", () -> committee.keyPieces(own, m.first, 1));
    assertRefused("from 2 to 3", () -> committee.keyPieces(own, m.first, 4));

    // A refusal leaves the pieces open.
    assertArrayEquals(bytes(a::writeTo), bytes(committee.thresholdKey(own, good)::writeTo));
  }

  @Test
  void secretsAreNotTakenForShares() {
    KeyPiece piece = m.piecesFor(0, 2).get(0);
    assertEquals(b.party(), piece.sender());
    assertEquals(a.party(), piece.recipient());
    assertRefused("holds a secret key piece", () -> bgv.readShare(stream(piece::writeTo)));
    assertRefused("holds a threshold key", () -> bgv.readShare(stream(a::writeTo)));
    for (Object secret : List.of(piece, a)) {
      assertFalse(secret instanceof Serializable || secret instanceof Share);
    }
    assertTrue(piece.toString().startsWith("secret key piece"));
  }

  @Test
  void closedSecretsRefuseWork() {
    List<KeyPiece> pieces = m.piecesFor(0, 2);
    m.committee.thresholdKey(m.secret(0), pieces).close();
    assertThrows(IllegalStateException.class, () -> bytes(pieces.get(0)::writeTo));
    assertThrows(IllegalStateException.class, () -> m.committee.thresholdKey(m.secret(0), pieces));
    a.close();
    assertThrows(IllegalStateException.class, () -> bytes(a::writeTo));
    assertThrows(IllegalStateException.class, () -> m.consent(x, keys));
    m.parties.get(0).close();
    assertThrows(IllegalStateException.class, () -> m.piecesFor(1, 2));
  }
}
