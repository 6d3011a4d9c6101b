package org.polyring.programs.gpu;

import java.io.PrintStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.polyring.NttPoly;
import org.polyring.Parameters;
import org.polyring.Ring;
import org.polyring.encoding.CkksEncoder;
import org.polyring.gpu.Device;
import org.polyring.gpu.DeviceKey;
import org.polyring.gpu.DeviceNttBatch;
import org.polyring.rns.KeySwitch;
import org.polyring.rns.SwitchingKey;
import org.polyring.sampling.Distribution;
import org.polyring.sampling.Sampler;

/**
 * Encrypts two batches under CKKS, then multiplies, relinearizes and rescales them on the device with
 * no copy to the host in between, and decrypts the products. The secret never leaves the host.
 */
final class CkksExample {
  private static final int DEGREE = 8192;
  private static final double SCALE = 0x1p40;
  private static final Distribution NOISE = Distribution.gaussian(3.2);

  /** 200 bits, within the 214 that {@link Parameters#maxModulusBits} gives for 128-bit security. */
  private final Ring keyRing = Ring.rns(DEGREE, Parameters.modulusChain(DEGREE, 60, 40, 40, 60));

  private final Ring ring = keyRing.limbs(0, 3);
  private final CkksEncoder encoder = CkksEncoder.of(DEGREE);
  private final Sampler sampler = Sampler.create();
  private final NttPoly secret = sampler.sample(Distribution.ternary(), keyRing).toNtt();

  static void run(Device device, PrintStream out) {
    List<double[]> left = List.of(new double[] {1.5, -2, 0.25}, new double[] {3, 0.5, -4});
    List<double[]> right = List.of(new double[] {2, 3, 8}, new double[] {-1, 0.5, 2.5});
    List<double[]> products = new CkksExample().multiply(device, left, right);
    for (int i = 0; i < left.size(); i++) {
      double[] slots = products.get(i);
      out.printf(
          Locale.ROOT,
          "%s * %s = [%.3f, %.3f, %.3f]%n",
          Arrays.toString(left.get(i)),
          Arrays.toString(right.get(i)),
          slots[0],
          slots[1],
          slots[2]);
    }
  }

  private List<double[]> multiply(Device device, List<double[]> left, List<double[]> right) {
    KeySwitch plan = KeySwitch.of(ring, keyRing.limbs(3, 4), 1);
    SwitchingKey relinearization =
        SwitchingKey.generate(plan, secret.multiply(secret), secret, sampler, NOISE);
    try (DeviceKey key = device.upload(plan, relinearization)) {
      List<DeviceNttBatch> a = encrypt(device, left), b = encrypt(device, right);

      List<DeviceNttBatch> c = DeviceNttBatch.tensor(a, b);
      List<DeviceNttBatch> product = key.applyAddAndRescale(c.get(2), c.subList(0, 2));

      List<double[]> slots = decrypt(product, SCALE * SCALE / ring.limbModuli()[2]);
      Stream.of(a, b, c, product).flatMap(List::stream).forEach(DeviceNttBatch::close);
      return slots;
    }
  }

  /** A batch of ciphertexts is a batch of bodies and one of masks: body + mask·s = message + noise. */
  private List<DeviceNttBatch> encrypt(Device device, List<double[]> messages) {
    var bodies = new ArrayList<NttPoly>();
    var masks = new ArrayList<NttPoly>();
    for (double[] message : messages) {
      NttPoly phase =
          encoder.encode(message, SCALE, ring).add(sampler.sample(NOISE, ring)).toNtt();
      NttPoly mask = sampler.uniformNtt(ring);
      bodies.add(phase.subtract(mask.multiply(secret.restrict(ring))));
      masks.add(mask);
    }
    return List.of(device.uploadNtt(bodies), device.uploadNtt(masks));
  }

  /** The slots include the noise, which reveals the secret: never show them in full to others. */
  private List<double[]> decrypt(List<DeviceNttBatch> ciphertexts, double scale) {
    List<NttPoly> bodies = ciphertexts.get(0).download(),
        masks = ciphertexts.get(1).download();
    NttPoly s = secret.restrict(ciphertexts.get(0).ring());
    return IntStream.range(0, bodies.size())
        .mapToObj(i -> masks.get(i).multiplyAdd(s, bodies.get(i)).toCoefficients())
        .map(phase -> encoder.decode(phase, scale))
        .toList();
  }
}
