package org.polyring;

import java.math.BigInteger;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.polyring.ntt.NttPrimes;

/** Warm write-into calls allocate nothing. */
class AllocationTest {
  private static Map<String, Runnable> operations(Ring ring) {
    Poly a = ring.fromLongs(new Random(1).longs(ring.degree()).toArray()), out = ring.zero();
    // An equal ring that is another object takes the long way through the checks.
    Poly b = a.copyTo(Ring.of(ring.attr()).zero());
    PreparedPoly key = a.prepare();
    PreparedMatrix matrix = PreparedMatrix.of(List.of(List.of(a), List.of(b)));
    Digits digits = Digits.of(ring, 2, 64);
    List<Poly> outs = List.of(out);
    Map<String, Runnable> operations = new LinkedHashMap<>();
    operations.put("product", () -> a.multiplyAdd(b, a, out).multiply(b, out).power(2, out));
    BigInteger wide = BigInteger.TEN.pow(50).negate();
    operations.put("wide scalar", () -> a.multiply(wide, out).add(wide, out));
    operations.put("prepared", () -> a.multiply(key, out));
    operations.put("matrix", () -> matrix.multiply(digits, outs));
    operations.put(
        "linear", () -> a.add(b, out).negate(out).multiply(7, out).add(1, out).subtract(a, out));
    operations.put("moves", () -> a.multiplyByMonomialMinusOne(5, out).automorphism(7, out));
    if (ring.hasNtt()) {
      NttPoly u = a.toNtt(), v = ring.zeroNtt();
      List<NttPoly> terms = List.of(u, u, u, u);
      operations.put("transforms", () -> a.toNtt(v).toCoefficients(out));
      operations.put(
          "pointwise",
          () -> u.multiply(u, v).multiplyAdd(u, u, v).multiplySubtract(u, u, v).automorphism(5, v));
      operations.put("inner product", () -> NttPoly.innerProduct(terms, terms, v));
    }
    return operations;
  }

  @Test
  void afterAMixedWorkload() throws InterruptedException {
    Map<String, Runnable> all = new LinkedHashMap<>();
    for (Ring ring : List.of(
        Ring.negacyclic(256, 3329),
        Ring.negacyclic(512, NttPrimes.find(512, 30, 1)[0]),
        Ring.rns(1024, NttPrimes.find(1024, 50, 1)[0], NttPrimes.find(1024, 60, 1)[0]),
        Ring.negacyclic(128, NttPrimes.find(128, 63, 1)[0]),
        Ring.negacyclic(256, BigInteger.ONE.shiftLeft(64)),
        Ring.negacyclic(100, (1L << 61) - 1))) {
      operations(ring).forEach((name, operation) -> all.put(name + " in " + ring, operation));
    }
    Allocations.assertNone(all, 500);
  }
}
