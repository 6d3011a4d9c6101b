package org.polyring.torus;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.polyring.Allocations;
import org.polyring.Digits;
import org.polyring.Parameters;
import org.polyring.Poly;
import org.polyring.Ring;
import org.polyring.encoding.CkksEncoder;

/** The FFT's users allocate nothing once warm. A vector that C2 leaves on the heap would show. */
class FftAllocationTest {
  @Test
  void encodingAndExternalProducts() throws InterruptedException {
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

    Allocations.assertNone(
        Map.of(
            "words", () -> encoder.decode(encoder.encode(values, 0x1p40, plain), 0x1p40, slots),
            "wider", () -> encoder.decode(encoder.encode(values, 0x1p80, plain), 0x1p80, slots),
            "digits", () -> wide.decompose(plains, digits),
            "product", () -> key.get(0).multiply(pair, pair),
            "CMuxes", () -> ApproximateMatrix.blindRotate(key, 1, exponents, pair),
            "blocks", () -> ApproximateMatrix.blindRotate(key, 2, exponents, pair)),
        20);
  }
}
