package org.polyring.programs.gpu;

import java.io.PrintStream;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.polyring.NttPoly;
import org.polyring.Parameters;
import org.polyring.Poly;
import org.polyring.Ring;
import org.polyring.gpu.Device;
import org.polyring.gpu.DeviceBatch;
import org.polyring.gpu.DeviceKey;
import org.polyring.gpu.DeviceNttBatch;
import org.polyring.rns.BasisExtension;
import org.polyring.rns.KeySwitch;
import org.polyring.rns.Rescale;
import org.polyring.rns.SwitchingKey;
import org.polyring.sampling.Sampler;

/** Compares a device's results with the processor's, bit for bit, on batches of one size. */
public final class Checks {
  private final Device device;
  private final int size;
  private final Sampler sampler = Sampler.of(new SplittableRandom(1));

  public Checks(Device device, int size) {
    this.device = device;
    this.size = size;
  }

  /** Every kernel of the batches, and on a card the transforms at every degree. Prints a line for each case that passes. */
  static void sweep(Device device, PrintStream out) {
    var checks = new Checks(device, 3);
    // A software driver takes seconds to compile a pass, so it gets one degree of each shape.
    IntStream degrees = device.isSoftware()
        ? IntStream.of(16, 256, 2048, 4096, 1 << 17)
        : IntStream.iterate(16, degree -> degree <= 1 << 17, degree -> 2 * degree);
    degrees.forEach(degree -> {
      checks.transforms(ring(degree, 61, 50, 33, 24));
      out.printf("ok  transforms   N = %d, primes of 24 to 61 bits%n", degree);
    });
    for (Ring ring : List.of(ring(16, 7), ring(65536, 50))) {
      checks.transforms(ring);
      out.printf("ok  transforms   N = %d, q = %d%n", ring.degree(), ring.modulus());
    }
    for (int degree : new int[] {16, 1 << 17}) {
      Ring ring = ring(degree, 61, 24, 61, 50, 33, 61, 61);
      KeySwitch plan = KeySwitch.of(ring.limbs(0, 5), ring.limbs(5, 7), 2);
      Ring plain = Ring.negacyclic(degree, 65537);
      checks.arithmetic(ring.limbs(0, 2));
      out.printf("ok  arithmetic   N = %d%n", degree);
      checks.extension(ring.limbs(0, 2), ring.limbs(1, 4));
      out.printf("ok  extension    N = %d%n", degree);
      checks.rescale(ring, Rescale.of(ring, 1));
      checks.rescale(ring, Rescale.of(ring, 2).preserving(plain));
      out.printf("ok  rescale      N = %d%n", degree);
      checks.keySwitch(plan, 5, 1);
      checks.keySwitch(plan.preserving(plain), 3, 5);
      out.printf("ok  key switch   N = %d%n", degree);
    }
    int[] bits = IntStream.generate(() -> 61).limit(30).toArray();
    Ring wide = ring(16, bits);
    for (int limbsPerDigit : new int[] {1, 6, 8, 20}) {
      checks.keySwitch(KeySwitch.of(wide.limbs(0, 24), wide.limbs(24, 30), limbsPerDigit), 24, 1);
      out.printf("ok  key switch   24 + 6 limbs, %d to a digit%n", limbsPerDigit);
    }
  }

  /** A ring with a prime of each size. */
  public static Ring ring(int degree, int... bits) {
    return Ring.rns(degree, Parameters.modulusChain(degree, bits));
  }

  public void transforms(Ring ring) {
    List<Poly> a = polys(ring);
    List<NttPoly> b = evaluations(ring);
    try (DeviceBatch x = device.upload(a);
        DeviceNttBatch y = device.uploadNtt(b)) {
      same("toNtt", x.toNtt(), i -> a.get(i).toNtt());
      same("toCoefficients", y.toCoefficients(), i -> b.get(i).toCoefficients());
    }
  }

  public void arithmetic(Ring ring) {
    List<Poly> a = polys(ring), b = polys(ring);
    try (DeviceBatch x = device.upload(a);
        DeviceBatch y = device.upload(b)) {
      same("add", x.add(y), i -> a.get(i).add(b.get(i)));
      same("subtract", x.subtract(y), i -> a.get(i).subtract(b.get(i)));
      same("negate", x.negate(), i -> a.get(i).negate());
      same("multiply", x.multiply(y), i -> a.get(i).multiply(b.get(i)));
      same("multiplyAdd", x.multiplyAdd(y, y), i -> a.get(i).multiplyAdd(b.get(i), b.get(i)));
      same("automorphism", x.automorphism(-5), i -> a.get(i).automorphism(-5));
    }
    List<NttPoly> c = evaluations(ring), d = evaluations(ring), e = evaluations(ring);
    try (DeviceNttBatch x = device.uploadNtt(c);
        DeviceNttBatch y = device.uploadNtt(d);
        DeviceNttBatch z = device.uploadNtt(e)) {
      same("multiply", x.multiply(y), i -> c.get(i).multiply(d.get(i)));
      same("multiplyAdd", x.multiplyAdd(y, z), i -> c.get(i).multiplyAdd(d.get(i), e.get(i)));
      same("automorphism", x.automorphism(-5), i -> c.get(i).automorphism(-5));
      sameParts(
          "tensor",
          DeviceNttBatch.tensor(List.of(x, y), List.of(z, x)),
          i -> tensor(List.of(c.get(i), d.get(i)), List.of(e.get(i), c.get(i))));
    }
  }

  public void extension(Ring from, Ring to) {
    BasisExtension plan = BasisExtension.of(from, to);
    List<Poly> a = polys(from, from.modulus());
    try (DeviceBatch x = device.upload(a);
        DeviceNttBatch y = x.toNtt()) {
      same("extend", x.extend(to), i -> plan.apply(a.get(i)));
      same("extend in NTT form", y.extend(to), i -> plan.apply(a.get(i)).toNtt());
    }
  }

  public void rescale(Ring ring, Rescale plan) {
    List<Poly> a = polys(ring, plan.divisor());
    try (DeviceBatch x = device.upload(a);
        DeviceNttBatch y = x.toNtt()) {
      same("rescale", x.rescale(plan), i -> plan.apply(a.get(i)));
      same("rescale in NTT form", y.rescale(plan), i -> plan.apply(a.get(i).toNtt()));
    }
  }

  /** Switches at a level of two limbs or more, with a key for the top. */
  public void keySwitch(KeySwitch top, int limbs, long g) {
    KeySwitch plan = top.atLevel(limbs);
    Ring ring = plan.outputRing(), lower = ring.limbs(0, limbs - 1);
    SwitchingKey key = randomKey(top, g, sampler);
    List<NttPoly> a = evaluations(ring), b = evaluations(ring), c = evaluations(ring);
    try (DeviceKey onDevice = device.upload(top, key);
        DeviceNttBatch x = device.uploadNtt(a);
        DeviceNttBatch y = device.uploadNtt(b);
        DeviceNttBatch z = device.uploadNtt(c)) {
      sameParts("apply", onDevice.apply(x), i -> plan.apply(a.get(i), key));
      sameParts(
          "applyAdd",
          onDevice.applyAdd(x, List.of(y)),
          i -> plan.applyAdd(a.get(i), key, List.of(b.get(i)), zeros(ring)));
      sameParts(
          "applyAddAndRescale",
          onDevice.applyAddAndRescale(x, List.of(y, z)),
          i -> plan.applyAddAndRescale(a.get(i), key, List.of(b.get(i), c.get(i)), zeros(lower)));
    }
  }

  /** A key that encrypts nothing, which is all the same to the arithmetic. */
  private static SwitchingKey randomKey(KeySwitch plan, long g, Sampler sampler) {
    Ring ring = plan.keyRing();
    return SwitchingKey.of(
        plan,
        g,
        Stream.generate(() -> List.of(sampler.uniformNtt(ring), sampler.uniformNtt(ring)))
            .limit(plan.digitCount())
            .toList());
  }

  private static List<NttPoly> tensor(List<NttPoly> a, List<NttPoly> b) {
    NttPoly middle = a.get(0).multiplyAdd(b.get(1), a.get(1).multiply(b.get(0)));
    return List.of(a.get(0).multiply(b.get(0)), middle, a.get(1).multiply(b.get(1)));
  }

  private static List<NttPoly> zeros(Ring ring) {
    return List.of(ring.zeroNtt(), ring.zeroNtt());
  }

  /** Random polynomials, after one that has a zero and then the largest residues. */
  private List<Poly> polys(Ring ring) {
    long[] largest = new long[ring.degree()];
    Arrays.fill(largest, 1, largest.length, -1);
    return Stream.concat(
            Stream.of(ring.fromLongs(largest)), Stream.generate(() -> sampler.uniform(ring)))
        .limit(size)
        .toList();
  }

  /** The same, but the last has coefficients on both sides of the tie modulo an odd number. */
  private List<Poly> polys(Ring ring, BigInteger modulus) {
    var polys = new ArrayList<>(polys(ring));
    BigInteger below = modulus.shiftRight(1), above = below.add(BigInteger.ONE);
    polys.set(size - 1, ring.fromBigIntegers(below, above, below.negate(), above.negate()));
    return polys;
  }

  private List<NttPoly> evaluations(Ring ring) {
    return polys(ring).stream()
        .map(poly -> ring.fromEvaluations(poly.toResidues()))
        .toList();
  }

  private void sameParts(
      String what, List<DeviceNttBatch> results, IntFunction<List<NttPoly>> expected) {
    List<List<NttPoly>> all = IntStream.range(0, size).mapToObj(expected).toList();
    for (int part = 0; part < results.size(); part++) {
      int own = part;
      same(what, results.get(part), i -> all.get(i).get(own));
    }
  }

  private void same(String what, DeviceBatch result, IntFunction<Poly> expected) {
    try (result) {
      compare(what, result.ring(), result.download(), expected);
    }
  }

  private void same(String what, DeviceNttBatch result, IntFunction<NttPoly> expected) {
    try (result) {
      compare(what, result.ring(), result.download(), expected);
    }
  }

  private <P> void compare(String what, Ring ring, List<P> actual, IntFunction<P> expected) {
    for (int i = 0; i < size; i++) {
      int position = i;
      Mismatch.unlessEqual(expected.apply(i), actual.get(i), () -> "%s at position %d, in %s,"
          .formatted(what, position, ring));
    }
  }
}
