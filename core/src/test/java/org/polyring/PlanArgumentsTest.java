package org.polyring;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.polyring.Refusals.assertRefused;

import java.math.BigInteger;
import java.util.Collections;
import java.util.List;
import java.util.function.BiFunction;
import org.junit.jupiter.api.Test;
import org.polyring.encoding.CkksEncoder;
import org.polyring.encoding.FixedPoint;
import org.polyring.encoding.Rotations;
import org.polyring.encoding.SlotEncoder;
import org.polyring.rns.ApproximateBasisExtension;
import org.polyring.rns.BasisExtension;
import org.polyring.rns.KeySwitch;
import org.polyring.rns.Rescale;
import org.polyring.rns.ScaleAndRound;
import org.polyring.rns.Subring;
import org.polyring.rns.SwitchingKey;
import org.polyring.rns.TensorProduct;
import org.polyring.torus.Bootstrapping;
import org.polyring.torus.Gadget;
import org.polyring.torus.Torus;
import org.polyring.torus.TorusSwitch;

/** Plans work on raw rows, so a value of the wrong ring or size would give a wrong result quietly. */
class PlanArgumentsTest {
  private static final Ring Q = Ring.rns(4, 17, 97);
  private static final Ring P = Ring.rns(4, 113);
  private static final Ring LONGER = Ring.rns(8, 113);
  private static final Ring WIDE = Ring.negacyclic(4, BigInteger.ONE.shiftLeft(63));
  private static final Ring FREE = Ring.of(RingAttr.of(CoefficientType.integer(8)));
  private static final Ring CYCLIC =
      Ring.of(P.attr().withPolynomialModulus(IntPolynomial.parse("x^4 - 1")));

  @Test
  void plansNeedRingsOfOneDegree() {
    for (BiFunction<Ring, Ring, Object> plan : List.<BiFunction<Ring, Ring, Object>>of(
        BasisExtension::of,
        ApproximateBasisExtension::of,
        ScaleAndRound::of,
        TensorProduct::of,
        (ring, special) -> KeySwitch.of(ring, special, 1),
        (ring, plain) -> Rescale.of(ring, 1).preserving(plain))) {
      assertRefused(() -> plan.apply(Q, LONGER), "one degree");
      assertRefused(() -> plan.apply(Q, FREE), "needs a coefficient modulus and");
      assertRefused(() -> plan.apply(FREE, P), "needs a coefficient modulus and");
    }
    assertRefused(() -> ApproximateBasisExtension.of(WIDE, P), "every limb must be below 2^63");
    assertRefused(() -> ApproximateBasisExtension.of(P, WIDE), "every limb must be below 2^63");
    assertRefused(() -> KeySwitch.of(Q, Ring.rns(4, 19), 1), "no negacyclic NTT");
    assertRefused(() -> KeySwitch.of(Ring.rns(4, 19), P, 1), "no negacyclic NTT");
    assertRefused(() -> Subring.of(CYCLIC, LONGER), "X^N + 1");
    assertRefused(() -> Subring.of(P, CYCLIC), "X^N + 1");
  }

  @Test
  void plansNameTheirRings() {
    assertEquals(P, BasisExtension.of(Q, P).outputRing());
    assertEquals(P, ApproximateBasisExtension.of(Q, P).outputRing());
    assertEquals(P, ScaleAndRound.of(Q, P).outputRing());
    assertEquals(Q, TensorProduct.of(Q, P).outputRing());
    Subring subring = Subring.of(P, LONGER);
    assertEquals(List.of(P, LONGER), List.of(subring.smallRing(), subring.largeRing()));
    assertEquals(4, SlotEncoder.of(P).slotCount());
    assertEquals(4, SlotEncoder.of(P).rotations().degree());
    assertEquals(2, CkksEncoder.of(4).slotCount());
  }

  @Test
  void rnsPlansCheckTheirValues() {
    assertRefused(() -> ScaleAndRound.of(Q, P).apply(P.zero(), P.zero()), "x");
    assertRefused(() -> ScaleAndRound.of(Q, P).apply(Q.zero(), Q.zero()), "out");
    assertRefused(() -> Rescale.of(Q, 1).apply(P.zero()), "Z_113");
    assertRefused(() -> Rescale.of(Q, 1).apply(P.zeroNtt()), "Z_113");

    KeySwitch plan = KeySwitch.of(Q, P, 1);
    NttPoly wide = plan.extendedRing().zeroNtt();
    List<NttPoly> twice = List.of(wide, wide), one = List.of(wide);
    SwitchingKey key = SwitchingKey.of(plan, 1, Collections.nCopies(2, twice));
    List<NttPoly> digits = plan.decompose(Q.zero());
    assertEquals(wide, plan.scaleUp(Q.zeroNtt()));
    assertRefused(() -> plan.apply(Q.zeroNtt(), key, List.of(Q.zeroNtt())), "out must have 2");
    assertRefused(() -> plan.multiply(one, key), "digits must have 2");
    assertRefused(() -> plan.multiply(digits, key, one), "out must have 2");
    assertRefused(() -> plan.multiply(digits, key, twice), "entries 0 and 1 of out share");
    assertRefused(() -> plan.decompose(Q.zero(), one), "out must have 2");
    assertRefused(() -> plan.decompose(Q.zero(), twice), "entries 0 and 1 of out share");
  }

  @Test
  void encodersCheckTheirValues() {
    assertRefused(() -> CkksEncoder.of(Rotations.of(8), 8), "4");
    assertRefused(() -> CkksEncoder.of(4).decode(LONGER.zero(), 1), "x^4 + 1");
    assertRefused(() -> FixedPoint.decode(P.zero(), 0), "scale");
    // Modulo 16, -8 would decode as 8.
    Ring sixteen = Ring.negacyclic(2, 16);
    assertRefused(() -> CkksEncoder.of(2).encode(new double[] {-8}, 1, sixteen), "do not fit");
    assertEquals(1 << 20, Rotations.of(1 << 20).degree());
    assertRefused(() -> SlotEncoder.of(P).encode(new long[1], LONGER.zero()), "out");
  }

  @Test
  void torusToolsCheckTheirValues() {
    Torus torus = Torus.of(P);
    long[] two = new long[2], three = new long[3];
    assertRefused(() -> torus.subtract(two, three, two), "b has length 3");
    assertRefused(() -> torus.multiplyAdd(two, 1, three, two), "the addend has length 3");
    assertRefused(() -> torus.multiplyAdd(three, 1, three, two), "out has length 2");
    assertRefused(() -> torus.accumulate(new long[1][2], three, two), "factors has length 3");
    assertRefused(() -> Torus.of(8).accumulate(new long[4][3], new long[4], two), "a vector");

    TorusSwitch halve = TorusSwitch.of(torus, Torus.of(2));
    assertRefused(() -> halve.apply(two, three), "out has length 3");
    Poly binary = Ring.negacyclic(4, 2).zero();
    assertRefused(() -> halve.apply(binary, binary), "poly must have the modulus 113");
    assertRefused(() -> halve.apply(P.zero(), P.zero()), "out must have the modulus 2");

    Gadget gadget = Gadget.of(torus, 3, 2);
    Digits digits = gadget.newDigits(P, 1);
    Digits foreign = Gadget.of(Torus.of(WIDE), 3, 2).newDigits(WIDE, 1);
    assertRefused(() -> gadget.decompose(List.of(WIDE.zero()), foreign), "modulus 113");
    assertRefused(() -> gadget.decompose(List.of(LONGER.zero()), digits), "a polynomial");
    assertRefused(() -> gadget.decompose(two, new long[2][3]), "length 3");
    assertRefused(() -> gadget.recompose(new long[1][2]), "one for each of 2 levels");
    assertRefused(() -> gadget.recompose(foreign, 0), "modulus 113");
    assertRefused(() -> gadget.recompose(digits, 1), "hold 1 polynomials");

    assertRefused(() -> Bootstrapping.testPolynomial(CYCLIC, 1), "x^N + 1");
    assertRefused(() -> Bootstrapping.extract(List.of(CYCLIC.zero()), 0), "x^N + 1");
    assertRefused(() -> Bootstrapping.extract(List.of(P.zero(), LONGER.zero()), 0), "a part");
    assertRefused(() -> Bootstrapping.extract(List.of(P.zero()), 0, two), "out has length 2");
    assertRefused(() -> Bootstrapping.extract(List.of(P.zero()), 4), "from 0 to 3");
  }
}
