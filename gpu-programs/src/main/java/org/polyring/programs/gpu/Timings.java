package org.polyring.programs.gpu;

import static java.util.Comparator.comparing;

import java.io.PrintStream;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.polyring.Poly;
import org.polyring.Ring;
import org.polyring.gpu.Device;
import org.polyring.gpu.DeviceBatch;
import org.polyring.gpu.DeviceNttBatch;
import org.polyring.gpu.Profile;
import org.polyring.sampling.Sampler;
import org.polyring.schemes.EvaluationKeys;
import org.polyring.schemes.KeyRequest;
import org.polyring.schemes.SecretKey;
import org.polyring.schemes.ckks.Ckks;
import org.polyring.schemes.ckks.CkksBootstrapper;
import org.polyring.schemes.ckks.CkksCiphertext;
import org.polyring.schemes.ckks.CkksEvaluator;
import org.polyring.schemes.ckks.CkksSteps;
import org.polyring.schemes.tfhe.TfheParameters;

/**
 * Times the transforms, a CKKS multiply, rotation and bootstrap, and TFHE's lookups, and checks the last
 * result of each. A software driver gets small sizes, which only show that this works.
 *
 * <p>On a card it takes transforms at N = 65536 in batches of 1 GiB, one multiply and one rotation
 * at 24 + 6 limbs, a bootstrap of 32,768 slots, and 4-bit lookups alone and in a batch of 4,096. It
 * prints the median of 15 samples by the host's clock, and then the time in each kernel by the
 * device's.
 */
final class Timings {
  /** How much to time: the degree, the sizes of two batches, and so many samples of so many short calls. */
  private record Load(int degree, int transforms, int lookups, int samples, int calls) {}

  /** The bootstraps that a rehearsal queues while the JVM compiles and its heap settles, and then measures. */
  private static final int WARM_UP = 1500, REHEARSALS = 21;

  private final Device device;
  private final Load load;
  private final Stopwatch stopwatch;

  private Timings(Device device, PrintStream out) {
    this.device = device;
    this.load = device.isSoftware()
        ? new Load(64, 4, 4, 1, 1)
        : new Load(Jobs.FULL_DEGREE, 2048, 4096, 15, 20);
    this.stopwatch = new Stopwatch(device, out, load.samples);
  }

  static void run(Device device, PrintStream out) {
    if (device.isSoftware()) {
      out.println("A software driver runs on the processor: these are not a GPU's times.");
    }
    var timings = new Timings(device, out);
    timings.transforms(60);
    timings.transforms(50);
    timings.steps();
    timings.lookups();
    timings.bootstrap();
  }

  /** The host's share of a full bootstrap, on a device that only queues its work. */
  static void rehearse(Device device, PrintStream out) {
    Ckks ckks = Jobs.bootstrapping(Jobs.FULL_DEGREE);
    try (SecretKey secret = ckks.newSecretKey()) {
      CkksEvaluator on = ckks.evaluator(secret.evaluationKeys(KeyRequest.bootstrapping()), device);
      CkksBootstrapper bootstrapper = on.bootstrapper();
      CkksCiphertext x = Jobs.exhausted(ckks, secret), y = on.steps().newCiphertext();
      List<Profile> profiles = Stream.generate(
              () -> device.profile(() -> bootstrapper.bootstrap(x, y)))
          .limit(WARM_UP + REHEARSALS)
          .toList();
      out.println("CKKS bootstrap at N = 65536, queued and never run");
      out.println("  the tenth: " + Stopwatch.counts(profiles.get(9)));
      List<Profile> warm =
          profiles.stream().skip(WARM_UP).sorted(comparing(Profile::host)).toList();
      out.println("  the median warm one: " + Stopwatch.counts(warm.get(REHEARSALS / 2)));
    }
  }

  private void transforms(int bits) {
    Ring ring = Checks.ring(load.degree, bits);
    int size = load.transforms;
    String what = "transform, N = %d, %d bits, in a batch of %d".formatted(load.degree, bits, size);
    Poly poly = Sampler.of(new SplittableRandom(1)).uniform(ring);
    try (DeviceBatch x = device.upload(Collections.nCopies(size, poly));
        DeviceNttBatch y = device.zeroNtt(ring, size)) {
      stopwatch.time("Forward " + what, load.calls, size, () -> x.toNtt(y));
      Mismatch.unlessEqual(Collections.nCopies(size, poly.toNtt()), y.download(), () -> "toNtt");
      stopwatch.time("Inverse " + what, load.calls, size, () -> y.toCoefficients(x));
      Mismatch.unlessEqual(Collections.nCopies(size, poly), x.download(), () -> "toCoefficients");
    }
  }

  private void steps() {
    Ckks ckks = Jobs.deep(load.degree);
    try (SecretKey secret = ckks.newSecretKey()) {
      EvaluationKeys keys =
          secret.evaluationKeys(KeyRequest.multiplication().and(KeyRequest.rotations(1)));
      CkksSteps on = ckks.evaluator(keys, device).steps(),
          host = ckks.evaluator(keys).steps();
      CkksCiphertext a = ckks.encrypt(Jobs.values(ckks), secret);
      CkksCiphertext b = ckks.encrypt(Jobs.values(ckks), secret);
      CkksCiphertext out = on.newCiphertext(), expected = on.newCiphertext();
      String size = ", N = %d, 24 + 6 limbs".formatted(load.degree);
      stopwatch.time(
          "CKKS multiply and rescale" + size,
          load.calls,
          1,
          () -> on.multiplyAndRescale(a, b, out));
      Mismatch.unlessEqual(host.multiplyAndRescale(a, b, expected), out, "the CKKS product");
      stopwatch.time("CKKS rotation" + size, load.calls, 1, () -> on.rotate(a, 1, out));
      Mismatch.unlessEqual(host.rotate(a, 1, expected), out, "the CKKS rotation");
    }
  }

  private void lookups() {
    var lookups =
        new Lookups(Jobs.tfhe(TfheParameters.UINT4, device.isSoftware()), device, load.lookups);
    stopwatch.time("4-bit TFHE lookup, alone", 1, 1, lookups::runFirst);
    stopwatch.time(
        "4-bit TFHE lookup, in a batch of " + load.lookups, 1, load.lookups, lookups::run);
    lookups.check(lookups.run());
  }

  private void bootstrap() {
    Ckks ckks = Jobs.bootstrapping(load.degree);
    try (SecretKey secret = ckks.newSecretKey()) {
      EvaluationKeys keys = secret.evaluationKeys(KeyRequest.bootstrapping());
      CkksEvaluator on = ckks.evaluator(keys, device);
      CkksBootstrapper bootstrapper = on.bootstrapper();
      CkksCiphertext x = Jobs.exhausted(ckks, secret), out = on.steps().newCiphertext();
      String what = "CKKS bootstrap, %d slots".formatted(ckks.parameters().slotCount());
      stopwatch.time(what, 1, 1, () -> bootstrapper.bootstrap(x, out));
      Mismatch.unlessEqual(ckks.evaluator(keys).bootstrap(x), out, "the bootstrap");
    }
  }
}
