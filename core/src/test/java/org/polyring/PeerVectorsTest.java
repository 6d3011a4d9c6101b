package org.polyring;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.math.BigInteger;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Results that FLINT, SEAL, HEXL, Lattigo and PARI computed. */
class PeerVectorsTest {
  static List<VectorCase> products() {
    return VectorCase.read(
        "mul-negacyclic", "mul-cyclic", "mul-general", "mul-wide", "mul-crafted");
  }

  static List<VectorCase> transforms() {
    return VectorCase.read("ntt-seal", "ntt-hexl", "ntt-lattigo");
  }

  static List<VectorCase> automorphisms() {
    return VectorCase.read("galois-seal", "galois-pari").stream()
        .filter(c -> !c.get("op").equals("galois-step"))
        .toList();
  }

  @ParameterizedTest
  @MethodSource
  void products(VectorCase c) {
    Map<Integer, BigInteger> f = new HashMap<>();
    if (c.has("f")) {
      BigInteger[] pairs = c.numbers("f");
      for (int i = 0; i < pairs.length; i += 2) {
        f.put(pairs[i].intValue(), pairs[i + 1]);
      }
    } else {
      f.put(c.n(), BigInteger.ONE);
      f.put(0, BigInteger.valueOf(c.get("op").equals("cyclic") ? -1 : 1));
    }
    Ring ring =
        Ring.of(RingAttr.modulo(c.numbers("q")[0]).withPolynomialModulus(IntPolynomial.of(f)));
    Poly a = ring.fromBigIntegers(c.input("a")), b = ring.fromBigIntegers(c.input("b"));
    c.assertResult(a.multiply(b).toBigIntegers());
  }

  @ParameterizedTest
  @MethodSource
  void transforms(VectorCase c) {
    Ring ring = Ring.negacyclic(c.n(), c.longs("q")[0]);
    if (c.get("root").equals("minimal")) {
      assertArrayEquals(c.longs("psi"), ring.roots());
    }
    Poly a = ring.withRoots(c.longs("psi")).fromResidues(c.rows("a"));
    c.assertResult(a.toNtt().toEvaluations());
    assertEquals(a, a.toNtt().toCoefficients());
  }

  @ParameterizedTest
  @MethodSource
  void automorphisms(VectorCase c) {
    Ring ring =
        c.has("q") ? Ring.negacyclic(c.n(), c.numbers("q")[0]) : Ring.rns(c.n(), c.longs("moduli"));
    long g = c.longs("k")[0];
    if (c.get("op").equals("galois-ntt")) {
      c.assertResult(ring.fromEvaluations(c.rows("a")).automorphism(g).toEvaluations());
    } else {
      c.assertResult(ring.fromBigIntegers(c.input("a")).automorphism(g).toBigIntegers());
    }
  }
}
