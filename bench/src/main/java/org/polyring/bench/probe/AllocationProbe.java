package org.polyring.bench.probe;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import org.polyring.NttPoly;
import org.polyring.Poly;
import org.polyring.Ring;
import org.polyring.bench.Allocation;
import org.polyring.bench.Inputs;

/**
 * Looks for boxed vectors. What C2 inlines depends on the order in which code gets hot, so each seed
 * runs the same mix of sizes, moduli and operations in another order.
 */
public final class AllocationProbe {
  private record Call(String name, Runnable operation) {}

  private static final int REPEATS = 8;

  /** Boxing that has not ended by now is not waiting for the compiler. */
  public static final int SECONDS = 20;

  /** A kernel may be compiled again, and worse, so one clean pass is not enough. */
  private static final long CLEAN_NANOS = 1_000_000_000L;

  private AllocationProbe() {}

  /** Takes a seed, and the seconds after which to give up. Prints the most bytes per call in the last pass, and that call's name. */
  public static void main(String[] args) {
    List<Call> calls = workload();
    var random = new Random(Long.parseLong(args[0]));
    long maxNanos = TimeUnit.SECONDS.toNanos(args.length > 1 ? Long.parseLong(args[1]) : SECONDS);
    long start = System.nanoTime();
    long cleanSince = start;
    Map.Entry<Long, String> worst;
    do {
      Collections.shuffle(calls, random);
      worst = pass(calls);
      if (worst.getKey() > 0) {
        cleanSince = System.nanoTime();
      }
    } while (System.nanoTime() - cleanSince < CLEAN_NANOS && System.nanoTime() - start < maxNanos);
    System.out.println(worst.getKey() + "\t" + worst.getValue());
  }

  private static Map.Entry<Long, String> pass(List<Call> calls) {
    var byBytes = new TreeMap<Long, String>();
    for (Call call : calls) {
      long before = Allocation.bytes();
      for (int i = 0; i < REPEATS; i++) {
        call.operation().run();
      }
      byBytes.put((Allocation.bytes() - before) / REPEATS, call.name());
    }
    return byBytes.lastEntry();
  }

  private static List<Call> workload() {
    var calls = new ArrayList<Call>();
    for (int degree : new int[] {256, 2048, 4096}) {
      for (int bits : new int[] {30, 50, 60, 63}) {
        add(calls, Ring.negacyclic(degree, Inputs.prime(degree, bits)));
      }
    }
    add(calls, Ring.negacyclic(16384, Inputs.prime(16384, 50)));
    add(calls, Ring.negacyclic(256, 3329));
    add(calls, Ring.negacyclic(1024, 1L << 32));
    add(calls, Ring.negacyclic(2048, BigInteger.TWO.pow(64)));
    add(calls, Ring.negacyclic(1024, (1L << 61) - 1));
    return calls;
  }

  private static void add(List<Call> calls, Ring ring) {
    String where = " at N = %d, q = %d".formatted(ring.degree(), ring.modulus());
    Poly a = Inputs.poly(ring, 1);
    Poly b = Inputs.poly(ring, 2);
    Poly out = ring.zero();
    calls.add(new Call("add" + where, () -> a.add(b, out)));
    calls.add(new Call("subtract" + where, () -> a.subtract(b, out)));
    calls.add(new Call("negate" + where, () -> a.negate(out)));
    calls.add(new Call("multiply" + where, () -> a.multiply(b, out)));
    calls.add(new Call("scalar multiply" + where, () -> a.multiply(-12345, out)));
    calls.add(new Call("multiplyAdd" + where, () -> a.multiplyAdd(b, a, out)));
    calls.add(new Call("multiplyByMonomial" + where, () -> a.multiplyByMonomial(77, out)));
    calls.add(new Call("automorphism" + where, () -> a.automorphism(5, out)));
    if (ring.hasNtt()) {
      NttPoly x = a.toNtt();
      NttPoly y = b.toNtt();
      NttPoly z = ring.zeroNtt();
      calls.add(new Call("toNtt" + where, () -> a.toNtt(z)));
      calls.add(new Call("toCoefficients" + where, () -> x.toCoefficients(out)));
      calls.add(new Call("elementwise multiply" + where, () -> x.multiply(y, z)));
      calls.add(new Call("elementwise multiplyAdd" + where, () -> x.multiplyAdd(y, x, z)));
    }
  }
}
