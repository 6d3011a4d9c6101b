package org.polyring.integration.stored;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.polyring.integration.stored.Operands.PLAN;
import static org.polyring.integration.stored.Operands.RING;
import static org.polyring.integration.stored.Operands.TORUS;

import java.math.BigInteger;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.polyring.ByteFormat;
import org.polyring.CompactPoly;
import org.polyring.Digits;
import org.polyring.NttPoly;
import org.polyring.Poly;
import org.polyring.PreparedMatrix;
import org.polyring.PreparedPoly;
import org.polyring.integration.stored.Sample.Form;
import org.polyring.rns.SwitchingKey;

/** The records of byte format 2 that release b13eed8 wrote still multiply and switch keys. */
class StoredOperandsTest {
  private static final Poly A = RING.fromLongs(1L << 50, -3, 1L << 40, 9, 0, -(1L << 55), 2, 77);

  @ParameterizedTest
  @EnumSource(Form.class)
  void preparedOperandsMultiply(Form form) {
    var sample = new Sample("format-2", form);
    PreparedPoly prepared =
        sample.get("prepared", PreparedPoly.class, in -> ByteFormat.readPreparedPoly(in, RING));
    assertEquals(A.multiply(RING.fromLongs(1, -2, 3)), A.multiply(prepared));

    CompactPoly compact =
        sample.get("compact", CompactPoly.class, in -> ByteFormat.readCompactPoly(in, RING));
    assertEquals(
        A.multiply(RING.fromLongs(5, 0, 0, 0, -7)), A.toNtt().multiply(compact).toCoefficients());

    PreparedMatrix matrix =
        sample.get("matrix", PreparedMatrix.class, in -> ByteFormat.readPreparedMatrix(in, TORUS));
    Digits digits = Digits.of(TORUS, 2, 9);
    digits.array(0)[0] = 4;
    digits.array(1)[2] = 5;
    assertEquals(List.of(TORUS.fromLongs(8, 0, 0, -5)), matrix.multiply(digits));
  }

  @ParameterizedTest
  @EnumSource(Form.class)
  void keysSwitch(Form form) {
    var sample = new Sample("format-2", form);
    NttPoly a = A.toNtt();
    for (String name : List.of("key", "seeded-key")) {
      assertPhase(a.multiply(Operands.oldSecret(RING)), PLAN.apply(a, key(sample, name)));
    }
    NttPoly body = a.multiply(3);
    assertPhase(
        a.multiply(Operands.secret(RING)).add(body).automorphism(3),
        PLAN.automorphism(
            body, a, key(sample, "galois-key"), List.of(RING.zeroNtt(), RING.zeroNtt())));
  }

  private static SwitchingKey key(Sample sample, String name) {
    return sample.get(name, SwitchingKey.class, in -> SwitchingKey.read(in, PLAN));
  }

  /** The error is that of rounding: at most half for the body and for each term of the secret. */
  private static void assertPhase(NttPoly expected, List<NttPoly> pair) {
    NttPoly error = pair.get(1).multiplyAdd(Operands.secret(RING), pair.get(0)).subtract(expected);
    for (BigInteger e : error.toCoefficients().toBigIntegers()) {
      assertTrue(e.min(RING.modulus().subtract(e)).bitLength() <= 3, e::toString);
    }
  }
}
