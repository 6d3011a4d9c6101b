package org.polyring.torus;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.polyring.Digits;
import org.polyring.Parameters;
import org.polyring.Poly;
import org.polyring.Ring;
import org.polyring.encoding.CkksEncoder;

/** The FFT's users allocate nothing once warm. A vector that C2 leaves on the heap would show. */
class FftAllocationTest {
  /** How long the compiler may take. The test ends as soon as it is done. */
  private static final Duration PATIENCE = Duration.ofSeconds(90);

  private static final int CLEAN_TURNS = 50;

  @Test
  void encodingAndExternalProducts() {
    Ring rns = Ring.rns(256, Parameters.modulusChain(256, 49, 40, 40, 40));
    var encoder = CkksEncoder.of(256);
    double[] values = new SplittableRandom(1).doubles(128).toArray(), slots = values.clone();
    Poly plain = rns.zero();
    List<Poly> plains = List.of(plain);
    RnsGadget wide = RnsGadget.of(rns, 20);
    Digits digits = wide.newDigits(1);

    Ring ring = Ring.negacyclic(256, 1L << 32);
    List<Poly> pair = List.of(ring.constant(12345), ring.constant(-1));
    Gadget gadget = Gadget.of(Torus.of(ring), 7, 3, Gadget.Ties.NEGATIVE);
    var key = Collections.nCopies(2, ApproximateMatrix.of(gadget, Collections.nCopies(6, pair)));
    long[] exponents = {3, 400};

    var threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long start = System.nanoTime();
    int clean = 0;
    while (clean < CLEAN_TURNS && System.nanoTime() - start < PATIENCE.toNanos()) {
      long before = threads.getCurrentThreadAllocatedBytes();
      encoder.decode(encoder.encode(values, 0x1p40, plain), 0x1p40, slots);
      encoder.decode(encoder.encode(values, 0x1p80, plain), 0x1p80, slots);
      wide.decompose(plains, digits);
      key.get(0).multiply(pair, pair);
      ApproximateMatrix.blindRotate(key, 1, exponents, pair);
      ApproximateMatrix.blindRotate(key, 2, exponents, pair);
      clean = threads.getCurrentThreadAllocatedBytes() == before ? clean + 1 : 0;
    }
    assertEquals(CLEAN_TURNS, clean);
  }
}
