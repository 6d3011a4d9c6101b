package org.polyring.rns;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.polyring.NttPoly;
import org.polyring.Poly;
import org.polyring.Ring;

/** Plans give the same polynomial in NTT form as in coefficient form. */
class NttFormTest {
  private final Random random = new Random(1);

  static List<Ring> rings() {
    return Oracle.nttRings();
  }

  @ParameterizedTest
  @MethodSource("rings")
  void basisExtension(Ring ring) {
    Poly x = Oracle.around(ring, random);
    for (Ring to : rings()) {
      BasisExtension plan = BasisExtension.of(ring, to);
      assertEquals(plan.apply(x).toNtt(), plan.apply(x.toNtt()));
    }
    NttPoly wide = x.toNtt();
    BasisExtension raise = BasisExtension.of(ring.limbs(0, 1), ring);
    assertEquals(raise.apply(x.limbs(0, 1)).toNtt(), raise.apply(wide.limbs(0, 1), wide));
  }

  @ParameterizedTest
  @MethodSource("rings")
  void subring(Ring ring) {
    for (int degree : new int[] {1, 8, Oracle.DEGREE}) {
      Subring plan = Subring.of(Ring.rns(degree, ring.limbModuli()), ring);
      Poly large = Oracle.random(ring, random), small = Oracle.random(plan.smallRing(), random);
      assertEquals(plan.project(large).toNtt(), plan.project(large.toNtt()));
      assertEquals(plan.embed(small).toNtt(), plan.embed(small.toNtt()));
    }
  }

  @ParameterizedTest
  @MethodSource("rings")
  void tensorProduct(Ring ring) {
    TensorProduct plan = TensorProduct.of(ring, Oracle.modulo(65537));
    List<Poly> a = List.of(Oracle.around(ring, random), Oracle.random(ring, random));
    List<Poly> b = List.of(Oracle.around(ring, random), a.get(0));
    List<NttPoly> left = ntt(a), out = List.of(left.get(1), ring.zeroNtt(), ring.zeroNtt());
    assertEquals(ntt(plan.apply(a, a)), plan.applyNtt(left, left, ntt(plan.apply(b, b))));
    assertEquals(ntt(plan.apply(a, b)), plan.applyNtt(left, ntt(b), out));
  }

  private static List<NttPoly> ntt(List<Poly> entries) {
    return entries.stream().map(Poly::toNtt).toList();
  }
}
