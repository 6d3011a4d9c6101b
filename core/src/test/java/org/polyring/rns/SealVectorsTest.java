package org.polyring.rns;

import static org.junit.jupiter.api.Assertions.fail;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.polyring.Poly;
import org.polyring.Ring;
import org.polyring.VectorCase;

class SealVectorsTest {
  static List<VectorCase> cases() {
    return VectorCase.read("rns-seal");
  }

  @ParameterizedTest
  @MethodSource("cases")
  void matchesSeal(VectorCase c) {
    Ring ring = Ring.rns(c.n(), c.longs("moduli"));
    Poly x = ring.fromResidues(c.rows("a"));
    switch (c.get("op")) {
      case "crt-compose" -> c.assertResult(x.toBigIntegers());
      case "divide-round-last" -> c.assertResult(Rescale.of(ring, 1).apply(x).toResidues());
      case "fast-convert" -> {
        Ring to = Ring.rns(c.n(), c.longs("to"));
        c.assertResult(ApproximateBasisExtension.of(ring, to).apply(x).toResidues());
      }
      default -> fail("unknown op " + c.get("op"));
    }
  }
}
