package org.polyring.rns;

import static java.util.stream.Collectors.toMap;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.polyring.Allocations;
import org.polyring.CompactPoly;
import org.polyring.NttPoly;
import org.polyring.Poly;
import org.polyring.PreparedPoly;
import org.polyring.Ring;
import org.polyring.ntt.NttPrimes;

/** What all plans promise about threads and garbage. */
class ExecutionTest {
  private static final int LARGE_DEGREE = 1024;
  private static final Ring KEY_RING = Ring.rns(LARGE_DEGREE, NttPrimes.find(LARGE_DEGREE, 50, 4));

  /** A write-into call and the buffers it fills. */
  private record Call(String name, Object out, Runnable body) {}

  @Test
  void anExecutorIsUsedAndChangesNoResult() {
    assumeTrue(Runtime.getRuntime().availableProcessors() > 1, "one core hands out no tasks");
    ExecutorService pool = Executors.newFixedThreadPool(3);
    AtomicInteger tasks = new AtomicInteger();
    try {
      List<Call> serial = calls(KEY_RING);
      List<Call> parallel = calls(KEY_RING.withExecutor(task -> {
        tasks.incrementAndGet();
        CompletableFuture.runAsync(task, pool).join();
      }));
      for (int i = 0; i < serial.size(); i++) {
        tasks.set(0);
        serial.get(i).body().run();
        Ring.wipeScratch(); // Or a skipped task would find the right sums there.
        parallel.get(i).body().run();
        assertEquals(serial.get(i).out(), parallel.get(i).out(), serial.get(i).name());
        assertTrue(tasks.get() > 0, serial.get(i).name());
      }
    } finally {
      pool.shutdown();
    }
  }

  @Test
  void warmCallsAllocateNothing() throws InterruptedException {
    Allocations.assertNone(calls(KEY_RING).stream().collect(toMap(Call::name, Call::body)), 50);
  }

  private static List<Call> calls(Ring keyRing) {
    Random random = new Random(7);
    Ring ring = keyRing.limbs(0, 3);
    Ring plain = Ring.negacyclic(LARGE_DEGREE, 65537);
    Poly x = Oracle.random(ring, random);
    NttPoly xNtt = x.toNtt();
    List<Poly> ciphertext = List.of(x, Oracle.random(ring, random));

    var keySwitch = KeySwitch.of(ring, keyRing.limbs(3, 4), 2);
    var rows = KeySwitchTest.randomKey(keySwitch, random);
    var key = SwitchingKey.of(keySwitch, 1, rows);
    var exact = BasisExtension.of(ring, keyRing);
    var approximate = ApproximateBasisExtension.of(ring, keyRing);
    var scale = ScaleAndRound.of(ring, keyRing);
    var rescale = Rescale.of(ring, 1);
    var tensor = TensorProduct.of(ring, plain);

    Poly wide = keyRing.zero();
    NttPoly narrow = rescale.outputRing().zeroNtt();
    List<Poly> pair = List.of(ring.zero(), ring.zero());
    List<Poly> triple = List.of(ring.zero(), ring.zero(), ring.zero());
    List<NttPoly> nttPair = List.of(ring.zeroNtt(), ring.zeroNtt());
    List<NttPoly> digits = List.of(keyRing.zeroNtt(), keyRing.zeroNtt());
    List<NttPoly> sums = List.of(keyRing.zeroNtt(), keyRing.zeroNtt());
    SwitchingKey rotation = SwitchingKey.of(keySwitch, 5, rows);
    List<NttPoly> lower = List.of(narrow.copy(), narrow.copy()), terms = List.of(xNtt, xNtt);
    NttPoly value = ring.zeroNtt(), wideNtt = keyRing.zeroNtt();
    Poly poly = ring.zero();
    CompactPoly compact = CompactPoly.of(keyRing, 1, 2, 3, 4);
    List<CompactPoly> weights = List.of(compact, compact);
    PreparedPoly prepared = x.prepare();
    Subring subring = Subring.of(Ring.rns(64, ring.limbModuli()), ring);
    NttPoly small = subring.smallRing().zeroNtt();
    return List.of(
        new Call("sum", value, () -> xNtt.add(xNtt, value)),
        new Call("constant", value, () -> xNtt.add(7, value)),
        new Call("product", value, () -> xNtt.multiply(xNtt, value)),
        new Call("scalar multiply-add", value, () -> xNtt.multiplyAdd(-3, xNtt, value)),
        new Call("monomial", value, () -> xNtt.multiplyByMonomial(3, value)),
        new Call("automorphism", value, () -> xNtt.automorphism(5, value)),
        new Call("inner product", value, () -> NttPoly.innerProduct(terms, terms, value)),
        new Call("compact product", value, () -> xNtt.multiply(compact, value)),
        new Call(
            "compact inner product", value, () -> CompactPoly.innerProduct(terms, weights, value)),
        new Call("prepared product", poly, () -> x.multiply(prepared, poly)),
        new Call("shift", poly, () -> x.multiplyByMonomialMinusOne(3, poly)),
        new Call("projection", small, () -> subring.project(xNtt, small)),
        new Call("extension, NTT form", wideNtt, () -> exact.apply(xNtt, wideNtt)),
        new Call(
            "fused switch",
            lower,
            () -> keySwitch.applyAddAndRescale(xNtt, rotation, terms, lower)),
        new Call("key switch", pair, () -> keySwitch.apply(x, key, pair)),
        new Call("key switch, NTT form", nttPair, () -> keySwitch.apply(xNtt, key, nttPair)),
        new Call("decompose", digits, () -> keySwitch.decompose(xNtt, digits)),
        new Call("hoisted product", sums, () -> keySwitch.multiply(digits, rotation, sums)),
        new Call("accumulated product", sums, () -> keySwitch.multiplyAdd(digits, rotation, sums)),
        new Call("exact extension", wide, () -> exact.apply(x, wide)),
        new Call("approximate extension", wide, () -> approximate.apply(x, wide)),
        new Call("scale and round", wide, () -> scale.apply(x, wide)),
        new Call("rescale", narrow, () -> rescale.apply(xNtt, narrow)),
        new Call("tensor product", triple, () -> tensor.apply(ciphertext, ciphertext, triple)));
  }
}
