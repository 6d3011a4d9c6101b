package org.polyring.schemes;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.polyring.schemes.Fixtures.assertBetween;
import static org.polyring.schemes.Fixtures.assertExhausted;
import static org.polyring.schemes.Fixtures.assertRefused;
import static org.polyring.schemes.Fixtures.bytes;
import static org.polyring.schemes.Meeting.deviationBits;
import static org.polyring.schemes.Meeting.names;

import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.polyring.NttPoly;
import org.polyring.schemes.bgv.Bgv;
import org.polyring.schemes.bgv.BgvCiphertext;

/** Switching a result to a recipient's key. */
class ReencryptionTest {
  private final Bgv bgv = Fixtures.bgvCommittee(256, 3);
  private final Meeting<BgvCiphertext, long[]> m = new Meeting<>(bgv);
  private final BgvCiphertext x = bgv.encrypt(new long[] {42}, m.key);
  private final SecretKey recipient = bgv.newSecretKey();

  private static <C extends Ciphertext> List<Share> fromAll(Meeting<C, ?> m, C c, PublicKey to) {
    return m.collect(party -> m.scheme.reencryptionShare(c, party.secretKey(), to));
  }

  private static <C extends Ciphertext> List<Share> fromTwo(Meeting<C, ?> m, C c, PublicKey to) {
    List<ThresholdKey> two = m.thresholdKeys(2).subList(1, 3);
    return two.stream()
        .map(key -> m.sent(m.scheme.reencryptionShare(c, key, names(two), to)))
        .toList();
  }

  @Test
  void theRecipientDecryptsWithATrueEstimate() {
    long[] values = {2, 3, 5}, products = Arrays.copyOf(new long[] {6, 15}, 2048);
    Consumer<long[]> exact = result -> assertArrayEquals(products, result);
    deliver(Fixtures.bgvCommittee(2048, 3), values, exact);
    deliver(Fixtures.bfvCommittee(2048, 3), values, exact);
    deliver(
        Fixtures.ckksCommittee(2048, 3),
        new double[] {0.5, -0.25},
        result -> assertEquals(-0.125, result[0], 1e-3));
  }

  private static <C extends Ciphertext, V> void deliver(
      Scheme<C, V> scheme, V values, Consumer<V> check) {
    var meeting = new Meeting<>(scheme);
    C y = meeting.timesNext(values);
    SecretKey own = scheme.newSecretKey();
    PublicKey to = own.publicKey();
    for (List<Share> shares : List.of(fromAll(meeting, y, to), fromTwo(meeting, y, to))) {
      C result = Meeting.copy(scheme.reencrypt(y, shares)::writeTo, scheme::readCiphertext);
      check.accept(scheme.decrypt(result, own));
      NttPoly added = own.phase(result).toNtt().subtract(meeting.phase(y));
      assertBetween(-0.1, 0.1, result.noise().deviationBits() - deviationBits(added));
      assertRefused("different secret keys", () -> scheme.decrypt(result, meeting.secret(0)));
    }
  }

  @Test
  void theRecipientCanComputeOnTheResult() {
    var result = bgv.reencrypt(x, fromTwo(m, x, recipient.publicKey()));
    var sum = bgv.evaluator().add(result, bgv.encrypt(new long[] {8}, recipient));
    assertEquals(50, bgv.decrypt(sum, recipient)[0]);
  }

  @Test
  void theRecipientMayBeAnotherCommittee() {
    var heirs = new Meeting<>(bgv);
    var result = bgv.reencrypt(x, fromTwo(m, x, heirs.key));
    assertEquals(42, bgv.decrypt(result, heirs.consent(result, 10))[0]);
  }

  @Test
  void aRetryGivesTheSameShare() {
    PublicKey to = recipient.publicKey(), copy = Meeting.copy(to::writeTo, bgv::readPublicKey);
    assertArrayEquals(
        bytes(fromAll(m, x, to).get(0)::writeTo), bytes(fromAll(m, x, copy).get(0)::writeTo));
    assertArrayEquals(
        bytes(fromTwo(m, x, to).get(0)::writeTo), bytes(fromTwo(m, x, copy).get(0)::writeTo));
  }

  @Test
  void sharesServeOnlyTheirRecipient() {
    PublicKey to = recipient.publicKey();
    List<Share> shares = fromTwo(m, x, to);
    assertRefused("give them to reencrypt", () -> bgv.decrypt(x, shares));
    assertRefused("name no recipient", () -> bgv.reencrypt(x, m.consent(x, 20)));
    assertRefused("gave no share", () -> bgv.reencrypt(x, shares.subList(0, 1)));
    assertRefused("this ciphertext", () -> bgv.reencrypt(m.on.negate(x), shares));

    PublicKey ofTheSameSecret =
        Meeting.copy(recipient::writeTo, bgv::readSecretKey).publicKey();
    for (PublicKey other : List.of(bgv.newSecretKey().publicKey(), ofTheSameSecret)) {
      List<Share> mixed = List.of(shares.get(0), fromTwo(m, x, other).get(1));
      assertRefused("different recipients", () -> bgv.reencrypt(x, mixed));
    }
    PublicKey foreign = Fixtures.bgv(256, 1).newSecretKey().publicKey();
    assertRefused("other parameters", () -> fromAll(m, x, foreign));
    assertExhausted("reserveBits", () -> bgv.reencryptionShare(x, m.secret(0), to, 200));
  }
}
