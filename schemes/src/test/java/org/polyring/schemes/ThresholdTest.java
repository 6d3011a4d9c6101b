package org.polyring.schemes;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.polyring.schemes.Fixtures.assertBetween;
import static org.polyring.schemes.Fixtures.assertExhausted;
import static org.polyring.schemes.Fixtures.assertRefused;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.polyring.ByteFormat;
import org.polyring.NttPoly;
import org.polyring.sampling.Noise;
import org.polyring.schemes.bfv.Bfv;
import org.polyring.schemes.bfv.BfvParameters;
import org.polyring.schemes.bgv.Bgv;
import org.polyring.schemes.bgv.BgvParameters;
import org.polyring.schemes.ckks.Ckks;
import org.polyring.schemes.ckks.CkksParameters;
import org.polyring.schemes.internal.Bits;
import org.polyring.schemes.internal.base.BaseParameters;

class ThresholdTest {
  private static final KeyRequest REQUEST =
      KeyRequest.multiplication().and(KeyRequest.rotations(1));

  private final Bgv bgv = Bgv.of(
      BgvParameters.builder().insecureDegree(256).parties(3).reserveBits(45).build());

  /** Three parties who have made their keys. Every share has been through its bytes. */
  private static final class Meeting<C extends Ciphertext, V> {
    final Scheme<C, V> scheme;
    final Committee committee;
    final List<Party> parties;
    final List<Share> first;
    final PublicKey key;
    final Evaluator<C, V> on;

    Meeting(Scheme<C, V> scheme) {
      this.scheme = scheme;
      committee = scheme.committee(new byte[32], REQUEST);
      parties = Stream.generate(committee::newParty).limit(3).toList();
      first = collect(Party::firstShare);
      key = committee.publicKey(first);
      on = scheme.evaluator(
          committee.evaluationKeys(first, collect(party -> party.secondShare(first))));
    }

    List<Share> collect(Function<Party, Share> round) {
      return parties.stream().map(round).map(this::sent).toList();
    }

    Share sent(Share share) {
      try {
        return scheme.readShare(Fixtures.stream(share::writeTo));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    List<Share> consent(C c, int bits) {
      return collect(party -> scheme.decryptionShare(c, party.secretKey(), bits));
    }

    V timesNext(V values, int bits) {
      C x = scheme.encrypt(values, key);
      C y = on.multiply(x, on.rotate(x, 1));
      return scheme.decrypt(y, consent(y, bits));
    }

    /** The size of the phase under the sum of the secrets. */
    double deviationBits(C c) {
      List<NttPoly> parts = c.polynomials();
      NttPoly phase = parts.get(0);
      for (Party party : parties) {
        phase = parts.get(1).multiplyAdd(Fixtures.secretIn(party.secretKey(), phase.ring()), phase);
      }
      return Math.log(Noise.of(phase.toCoefficients()).variance()) / Math.log(4);
    }
  }

  @Test
  void allPartiesTogetherComputeAndDecrypt() {
    long[] values = {2, 3, 5}, products = Arrays.copyOf(new long[] {6, 15}, 256);
    assertArrayEquals(products, new Meeting<>(bgv).timesNext(values, 40));
    Bfv bfv = Bfv.of(
        BfvParameters.builder().insecureDegree(256).parties(3).reserveBits(45).build());
    assertArrayEquals(products, new Meeting<>(bfv).timesNext(values, 40));
    Ckks ckks = Ckks.of(
        CkksParameters.builder().insecureDegree(256).parties(3).scaleBits(55).build());
    assertEquals(-0.125, new Meeting<>(ckks).timesNext(new double[] {0.5, -0.25}, 20)[0], 1e-4);
  }

  @Test
  void theEstimateCountsAllTheParties() {
    var m = new Meeting<>(
        Ckks.of(CkksParameters.builder().insecureDegree(2048).parties(3).build()));
    var zero = m.scheme.encrypt(new double[0], m.key);
    for (var c : List.of(zero, m.on.rotate(zero, 1))) {
      assertEquals(c.noise().deviationBits(), m.deviationBits(c), 0.25);
    }
    var steps = m.on.steps();
    var square = steps.multiply(zero, zero, steps.newCiphertext());
    steps.reshape(square, 3, square.level(), square.scale(), zero.noise(), square);
    steps.relinearize(square, square);
    // The product itself, of two errors, has about the deviation of the relinearization.
    double product = 2 * zero.noise().deviationBits() + 6.5;
    double expected = Bits.hypot(product, square.noise().deviationBits());
    assertEquals(expected, m.deviationBits(square), 0.5);
  }

  @Test
  void aDecryptionShareIsFlooded() throws IOException {
    var m = new Meeting<>(bgv);
    var x = bgv.encrypt(new long[] {1}, m.key);
    NttPoly c1 = x.polynomials().get(1);
    InputStream share = Fixtures.stream(m.consent(x, 30).get(0)::writeTo);
    Stored.skipHeader(share);
    NttPoly s = Fixtures.secretIn(m.parties.get(0).secretKey(), c1.ring());
    NttPoly difference = c1.multiplySubtract(s, ByteFormat.readNttPoly(share, c1.ring()));
    double bound = ((BaseParameters) bgv.parameters()).rules.model.boundBits(x.noise());
    assertBetween(30.5, 33, Noise.of(difference.toCoefficients()).bits() - bound);
    assertExhausted("reserveBits", () -> m.consent(x, 200));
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
