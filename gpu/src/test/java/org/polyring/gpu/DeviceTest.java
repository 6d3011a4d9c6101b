package org.polyring.gpu;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.polyring.NttPoly;
import org.polyring.Parameters;
import org.polyring.Poly;
import org.polyring.Ring;
import org.polyring.gpu.internal.vulkan.Limits;
import org.polyring.rns.KeySwitch;
import org.polyring.rns.Rescale;
import org.polyring.rns.SwitchingKey;
import org.polyring.sampling.Distribution;
import org.polyring.sampling.Sampler;

/**
 * The operations against the processor's. A software driver compiles slowly, so nearly all share one
 * degree and one device; the module {@code gpu-programs} compares every kernel.
 */
class DeviceTest {
  private static final int N = 16;
  private static final Ring KEY_RING = ring(N, 61, 24, 61, 50, 33, 61, 61);
  private static final Ring RING = KEY_RING.limbs(0, 5);
  private static final KeySwitch PLAN = KeySwitch.of(RING, KEY_RING.limbs(5, 7), 2);
  private static final Ring PLAIN = Ring.negacyclic(N, 65537);
  private static final WatchedDriver DRIVER = new WatchedDriver();

  private static Device device;
  private final Sampler sampler = Sampler.of(new SplittableRandom(7));

  /** A buffer holds 25 polynomials of five limbs, and a dispatch takes 16. */
  @BeforeAll
  static void open() {
    device = Needs.device(DRIVER, new Limits(Long.MAX_VALUE, 16 << 10, 16));
  }

  static Ring ring(int degree, int... bits) {
    return Ring.rns(degree, Parameters.modulusChain(degree, bits));
  }

  @AfterAll
  static void close() {
    if (device != null) {
      device.close();
    }
  }

  @Test
  void aKeySwitchRescalesDownToTheLevelOfOut() {
    SwitchingKey key = key(PLAN.atLevel(4));
    Ring ring = RING.limbs(0, 4), low = RING.limbs(0, 2);
    NttPoly a = sampler.uniformNtt(ring);
    List<NttPoly> expected = PLAN.atLevel(4)
        .applyAddAndRescale(a, key, List.of(a), List.of(low.zeroNtt(), low.zeroNtt()));
    try (DeviceKey onDevice = device.upload(PLAN, key);
        DeviceNttBatch x = device.uploadNtt(List.of(a));
        DeviceNttBatch body = device.zeroNtt(low, 1);
        DeviceNttBatch mask = device.zeroNtt(low, 1)) {
      onDevice.applyAddAndRescale(x, List.of(x), List.of(body, mask));
      assertEquals(expected, List.of(body.download().get(0), mask.download().get(0)));
    }
  }

  @Test
  void otherRootsDoNotMix() {
    long[] roots = RING.roots(), moduli = RING.limbModuli();
    roots[2] = moduli[2] - roots[2];
    try (DeviceNttBatch usual = device.zeroNtt(RING, 1);
        DeviceNttBatch other = device.zeroNtt(RING.withRoots(roots), 1);
        DeviceKey key = device.upload(PLAN, key(PLAN))) {
      refused("root", () -> usual.add(other));
      refused("root", () -> key.apply(other));
    }
  }

  @Test
  void outMayBeAnOperandAndOnePolynomialServesEveryPosition() {
    List<Poly> a = Stream.generate(() -> sampler.uniform(RING)).limit(30).toList();
    Poly b = sampler.uniform(RING);
    try (DeviceBatch x = device.upload(a);
        DeviceBatch y = device.upload(List.of(b))) {
      assertSame(x, y.multiplyAdd(x, x, x).automorphism(3, x).subtract(y, x));
      assertEquals(
          a.stream().map(p -> b.multiplyAdd(p, p).automorphism(3).subtract(b)).toList(),
          x.download());
    }
  }

  @Test
  void aSplitCiphertextProductMayOverwriteItsOperands() {
    SwitchingKey key = key(PLAN);
    List<NttPoly> a = Stream.generate(() -> sampler.uniformNtt(RING)).limit(30).toList();
    NttPoly b = sampler.uniformNtt(RING);
    try (DeviceKey onDevice = device.upload(PLAN, key);
        DeviceNttBatch x = device.uploadNtt(a);
        DeviceNttBatch y = x.negate();
        DeviceNttBatch z = x.add(x);
        DeviceNttBatch one = device.uploadNtt(List.of(b))) {
      DeviceNttBatch.tensor(List.of(x, y), List.of(one, z), List.of(z, x, y));
      onDevice.applyAdd(y, List.of(z, x), List.of(y, z));
      onDevice.applyAdd(one, List.of(y, z), List.of(z, y));
      List<NttPoly> bodies = z.extend(z).download(), masks = y.download();
      List<NttPoly> ofB = PLAN.apply(b, key);
      for (int i = 0; i < a.size(); i++) {
        NttPoly p = a.get(i), twice = p.add(p);
        List<NttPoly> switched = PLAN.apply(p.negate().multiply(twice), key);
        assertEquals(p.multiply(b).add(switched.get(0)).add(ofB.get(0)), bodies.get(i));
        assertEquals(
            p.multiply(twice.subtract(b)).add(switched.get(1)).add(ofB.get(1)), masks.get(i));
      }
    }
  }

  @Test
  void aCiphertextProductIsQueuedWithNoCopyAndNoWait() {
    SwitchingKey key = key(PLAN);
    List<NttPoly> a = Stream.generate(() -> sampler.uniformNtt(RING)).limit(3).toList();
    try (DeviceKey onDevice = device.upload(PLAN, key);
        DeviceNttBatch x = device.uploadNtt(a)) {
      List<DeviceNttBatch> c = DeviceNttBatch.tensor(List.of(x, x), List.of(x, x));
      List<DeviceNttBatch> out = c.subList(0, 2);
      onDevice.applyAdd(c.get(2), out, out);
      device.finish();
      DRIVER.calls.clear();
      DeviceNttBatch.tensor(List.of(x, x), List.of(x, x), c);
      onDevice.applyAdd(c.get(2), out, out);
      assertEquals(0, DRIVER.count("vkCmdCopyBuffer"));
      assertTrue(DRIVER.count("vkCmdDispatch") > 0);
      assertEquals(0, DRIVER.count("vkWaitForFences"));
      NttPoly square = a.get(2).multiply(a.get(2));
      assertEquals(
          square.add(PLAN.apply(square, key).get(0)), out.get(0).download().get(2));
      c.forEach(Batch::close);
    }
  }

  @Test
  void closingWipesAndTheMemoryIsUsedAgain() {
    List<Poly> secret = List.of(sampler.uniform(RING));
    DeviceBatch first = device.upload(secret);
    try (DeviceBatch copy = first.negate()) {
      first.close();
      first.close();
      assertEquals(List.of(secret.get(0).negate()), copy.download());
      // The best fit gives the same words again, and nothing has written them since.
      try (var reused = new DeviceBatch(device, RING, 1)) {
        assertEquals(List.of(RING.zero()), reused.download());
      }
    }
    DRIVER.calls.clear();
    IntStream.range(0, 100).forEach(i -> device.zero(RING, 1).close());
    assertEquals(0, DRIVER.count("vkAllocateMemory"));
  }

  @Test
  void threadsMayShareADevice() {
    IntStream.range(0, 32).parallel().forEach(i -> {
      try (DeviceBatch x = device.upload(List.of(RING.constant(i)))) {
        assertEquals(List.of(RING.constant(2L * i)), x.add(x, x).download());
      }
    });
  }

  @Test
  void unsupportedRingsAreRefused() {
    refused("needs a negacyclic NTT", () -> device.zero(Ring.negacyclic(N, 1 << 20), 1));
    refused("the degree is 8", () -> device.zero(ring(8, 30), 1));
    refused("the degree is 262144", () -> device.zero(ring(1 << 18, 30), 1));
    refused("up to 61 bits", () -> device.zero(ring(N, 30, 62), 1));
    refused("at least one", () -> device.upload(List.of()));
    refused("at least 1", () -> device.zero(RING, 0));
    refused("a polynomial of the batch", () -> device.upload(List.of(RING.zero(), PLAIN.zero())));
  }

  @Test
  void aRefusedCallLeavesOutAsItWas() {
    List<NttPoly> before = List.of(sampler.uniformNtt(RING), sampler.uniformNtt(RING));
    try (DeviceNttBatch x = device.uploadNtt(before);
        DeviceNttBatch three = device.zeroNtt(RING, 3);
        DeviceNttBatch other = device.zeroNtt(PLAIN, 2);
        DeviceKey key = device.upload(PLAN, key(PLAN))) {
      refused("one size", () -> x.add(three, x));
      refused("out has size 2, but must have 3", () -> three.negate(x));
      refused("an operand is in", () -> x.multiply(other, x));
      refused("out is in", () -> other.negate(x));
      refused("must be odd", () -> x.automorphism(2, x));
      refused("one degree", () -> x.extend(ring(32, 30)));
      refused("the plan divides by", () -> x.rescale(Rescale.of(KEY_RING, 3)));
      refused("different batches", () -> key.apply(x, List.of(x, x)));
      refused("2 entries", () -> key.applyAdd(x, List.of(x, x, x)));
      refused("an operand is in", () -> key.apply(other));
      refused("one limb", () -> key.applyAddAndRescale(other, List.of(other, other)));
      refused("key", () -> device.upload(PLAN.preserving(PLAIN), key(PLAN)));
      assertEquals(before, x.download());
    }
  }

  @Test
  void whatIsClosedSaysSo() {
    DeviceNttBatch x = device.zeroNtt(RING, 1);
    DeviceKey key = device.upload(PLAN, key(PLAN));
    key.close();
    assertEquals(
        "the key is closed",
        assertThrows(IllegalStateException.class, () -> key.apply(x)).getMessage());
    x.close();
    assertThrows(IllegalStateException.class, x::download);
    assertThrows(IllegalStateException.class, x::toCoefficients);
  }

  private SwitchingKey key(KeySwitch plan) {
    NttPoly secret = sampler.sample(Distribution.ternary(), plan.keyRing()).toNtt();
    return SwitchingKey.generate(
        plan, secret.multiply(secret), secret, sampler, Distribution.gaussian(3.2));
  }

  private static void refused(String part, Executable call) {
    String message = assertThrows(IllegalArgumentException.class, call).getMessage();
    assertTrue(message.contains(part), message);
  }
}
