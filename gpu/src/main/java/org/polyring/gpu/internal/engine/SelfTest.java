package org.polyring.gpu.internal.engine;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.polyring.Poly;
import org.polyring.Ring;
import org.polyring.gpu.internal.kernel.Basis;
import org.polyring.gpu.internal.kernel.Elementwise;
import org.polyring.gpu.internal.kernel.Prime;
import org.polyring.gpu.internal.shader.U64.Multiplier;
import org.polyring.gpu.internal.vulkan.Gpu;
import org.polyring.gpu.internal.vulkan.VulkanException;
import org.polyring.ntt.NttPrimes;

/** The only way to an engine: a device must first get wide products and a transform right. */
public final class SelfTest {
  /** Quick to compile, and yet it changes layout through workgroup memory. */
  private static final int DEGREE = 16;

  private static final int POLYNOMIALS = 32;

  private SelfTest() {}

  /** An engine with the first multiplier that the driver compiles, and that passes. */
  public static Engine firstPassing(Gpu gpu, List<Multiplier> multipliers) {
    VulkanException failure = VulkanException.unavailable(gpu.name()
        + " failed the self-test: its results differ from the processor's; update its driver");
    for (Multiplier multiplier : multipliers) {
      var engine = new Engine(gpu, multiplier);
      try {
        if (passes(engine)) {
          return engine;
        }
      } catch (VulkanException e) {
        gpu.requireWorking();
        failure = e;
      }
    }
    throw failure;
  }

  private static boolean passes(Engine engine) {
    long q = NttPrimes.find(DEGREE, Prime.MAX_BITS, 1)[0];
    Ring ring = Ring.negacyclic(DEGREE, q);
    var random = new SplittableRandom(1);
    long[][] rows = new long[POLYNOMIALS][], expected = new long[POLYNOMIALS][];
    for (int i = 0; i < POLYNOMIALS; i++) {
      // The first polynomial has the largest residues.
      rows[i] = random.longs(DEGREE, i == 0 ? q - 2 : 0, q).toArray();
      Poly x = ring.fromLongs(rows[i]);
      expected[i] = x.multiply(x).toNtt().toEvaluations()[0];
    }
    Storage x = engine.allocate(Basis.of(ring), POLYNOMIALS);
    try {
      x.upload(List.of(rows));
      engine.transform(false, x, x);
      engine.elementwise(Elementwise.MULTIPLY, List.of(x, x, x));
      x.download(List.of(rows));
    } finally {
      x.release();
    }
    return Arrays.deepEquals(rows, expected);
  }
}
