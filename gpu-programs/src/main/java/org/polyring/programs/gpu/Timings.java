package org.polyring.programs.gpu;

import java.io.PrintStream;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.polyring.NttPoly;
import org.polyring.Poly;
import org.polyring.Ring;
import org.polyring.gpu.Device;
import org.polyring.gpu.DeviceBatch;
import org.polyring.gpu.DeviceKey;
import org.polyring.gpu.DeviceNttBatch;
import org.polyring.rns.KeySwitch;
import org.polyring.rns.SwitchingKey;
import org.polyring.sampling.Sampler;

/**
 * Times the transforms and a CKKS multiplication by the host's clock, with no transfers, and checks
 * the last result of each. A software driver gets small sizes, which only show that this works.
 */
final class Timings {
  private static final int LIMBS = 24, SPECIAL_LIMBS = 6;

  /** How much to time: the sizes of the two batches, and so many samples of so many calls. */
  private record Load(int degree, int transforms, int ciphertexts, int samples, int calls) {}

  private final Device device;
  private final PrintStream out;
  private final Load load;
  private final Sampler sampler = Sampler.of(new SplittableRandom(1));

  private Timings(Device device, PrintStream out) {
    this.device = device;
    this.out = out;
    this.load =
        device.isSoftware() ? new Load(4096, 4, 2, 1, 1) : new Load(65536, 2048, 16, 15, 20);
  }

  static void run(Device device, PrintStream out) {
    if (device.isSoftware()) {
      out.println("A software driver runs on the processor: these are not a GPU's times.");
    }
    var timings = new Timings(device, out);
    timings.transforms();
    timings.multiplication();
  }

  private void transforms() {
    Ring ring = Checks.ring(load.degree, 60);
    int size = load.transforms;
    Poly poly = sampler.uniform(ring);
    try (DeviceBatch x = device.upload(Collections.nCopies(size, poly));
        DeviceNttBatch y = device.zeroNtt(ring, size)) {
      time("forward transform, 60 bits", size, () -> x.toNtt(y));
      requireAll("toNtt", poly.toNtt(), y.download(), ring);
      time("inverse transform, 60 bits", size, () -> y.toCoefficients(x));
      requireAll("toCoefficients", poly, x.download(), ring);
    }
  }

  private void multiplication() {
    int all = LIMBS + SPECIAL_LIMBS, size = load.ciphertexts;
    Ring keyRing = Checks.ring(
        load.degree,
        IntStream.range(0, all).map(i -> i > 0 && i < LIMBS ? 50 : 60).toArray());
    Ring ring = keyRing.limbs(0, LIMBS), lower = keyRing.limbs(0, LIMBS - 1);
    KeySwitch plan = KeySwitch.of(ring, keyRing.limbs(LIMBS, all), SPECIAL_LIMBS);
    SwitchingKey key = Checks.randomKey(plan, 1, sampler);
    List<NttPoly> parts =
        Stream.generate(() -> sampler.uniformNtt(ring)).limit(4).toList();
    List<NttPoly> c = Checks.tensor(parts.subList(0, 2), parts.subList(2, 4));
    List<NttPoly> expected =
        plan.applyAddAndRescale(c.get(2), key, c.subList(0, 2), Checks.zeros(lower));

    // These batches go when the device closes.
    DeviceKey onDevice = device.upload(plan, key);
    List<DeviceNttBatch> in = parts.stream()
        .map(part -> device.uploadNtt(Collections.nCopies(size, part)))
        .toList();
    List<DeviceNttBatch> product = zeros(ring, size, 3), result = zeros(lower, size, 2);
    time("CKKS multiply, 24 + 6 limbs", size, () -> {
      DeviceNttBatch.tensor(in.subList(0, 2), in.subList(2, 4), product);
      onDevice.applyAddAndRescale(product.get(2), product.subList(0, 2), result);
    });
    for (int part = 0; part < 2; part++) {
      requireAll("the CKKS product", expected.get(part), result.get(part).download(), lower);
    }
  }

  private List<DeviceNttBatch> zeros(Ring ring, int size, int batches) {
    return Stream.generate(() -> device.zeroNtt(ring, size)).limit(batches).toList();
  }

  private void time(String what, int size, Runnable call) {
    call.run();
    device.finish();
    double[] micros = new double[load.samples];
    for (int sample = 0; sample < micros.length; sample++) {
      long start = System.nanoTime();
      for (int i = 0; i < load.calls; i++) {
        call.run();
      }
      device.finish();
      micros[sample] = (System.nanoTime() - start) / 1e3 / load.calls / size;
    }
    Arrays.sort(micros);
    out.printf(
        Locale.ROOT,
        "%-28s N = %d, batch of %-4d  median %.2f us each (%.2f to %.2f)%n",
        what,
        load.degree,
        size,
        micros[micros.length / 2],
        micros[0],
        micros[micros.length - 1]);
  }

  private static <P> void requireAll(String what, P expected, List<P> actual, Ring ring) {
    for (int i = 0; i < actual.size(); i++) {
      if (!expected.equals(actual.get(i))) {
        throw new Checks.Mismatch(what, i, ring);
      }
    }
  }
}
