package org.polyring.bench.worker;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.polyring.NttPoly;
import org.polyring.Ring;
import org.polyring.encoding.CkksEncoder;
import org.polyring.rns.KeySwitch;
import org.polyring.rns.Rescale;
import org.polyring.rns.SwitchingKey;
import org.polyring.sampling.Distribution;
import org.polyring.sampling.Sampler;

/**
 * CKKS on the slots a and b, written on {@code core} with every buffer made in advance. A digit has
 * as many limbs as there are special primes, as in Lattigo.
 */
final class CkksEngineJobs {
  private static final Distribution NOISE = Distribution.gaussian(3.2);

  private final Sampler sampler = Sampler.fromSeed(new byte[32]);
  private final Ring ring;
  private final KeySwitch keySwitch;
  private final Rescale rescale;
  private final CkksEncoder encoder;
  private final double scale;
  private final NttPoly secret;
  private final List<NttPoly> a;
  private final List<NttPoly> b;

  CkksEngineJobs(Problem problem) {
    ring = Ring.rns(problem.degree(), problem.primes());
    Ring special = Ring.rns(problem.degree(), problem.specialPrimes());
    keySwitch = KeySwitch.of(ring, special, problem.special());
    rescale = Rescale.of(ring, 1);
    encoder = CkksEncoder.of(problem.degree());
    scale = Math.scalb(1.0, problem.scaleBits());
    secret = sampler.sample(Distribution.ternary(), keySwitch.keyRing()).toNtt();
    a = encrypt(encoder.encode(problem.slotsA(), scale, ring).toNtt());
    b = encrypt(encoder.encode(problem.slotsB(), scale, ring).toNtt());
  }

  /** Multiplies, relinearizes, adds, and rescales. */
  Job multiplyInSteps() {
    SwitchingKey key =
        SwitchingKey.generate(keySwitch, secret.multiply(secret), secret, sampler, NOISE);
    List<NttPoly> product = zeros(ring, 3);
    List<NttPoly> switched = zeros(ring, 2);
    List<NttPoly> out = zeros(rescale.outputRing(), 2);
    return new Job(
        () -> {
          tensor(product);
          keySwitch.apply(product.get(2), key, switched);
          for (int i = 0; i < 2; i++) {
            rescale.apply(product.get(i).add(switched.get(i), product.get(i)), out.get(i));
          }
        },
        () -> decryptProduct(out));
  }

  /** The same with one division for ModDown and the rescale. */
  Job multiplyFused() {
    SwitchingKey key =
        SwitchingKey.generate(keySwitch, secret.multiply(secret), secret, sampler, NOISE);
    List<NttPoly> product = zeros(ring, 3);
    List<NttPoly> addends = product.subList(0, 2);
    List<NttPoly> out = zeros(rescale.outputRing(), 2);
    return new Job(
        () -> {
          tensor(product);
          keySwitch.applyAddAndRescale(product.get(2), key, addends, out);
        },
        () -> decryptProduct(out));
  }

  /**
   * The product of a rotation key with digits that are already there, and perhaps its division by
   * P. The twin is the whole key switch, which gives the same bits.
   */
  Job hoistedRotation(boolean modDown) {
    int g = encoder.rotations().element(1);
    SwitchingKey key = SwitchingKey.generateGalois(keySwitch, secret, g, sampler, NOISE);
    List<NttPoly> digits = keySwitch.decompose(a.get(1));
    List<NttPoly> sums = zeros(keySwitch.extendedRing(), 2);
    List<NttPoly> out = zeros(ring, 2);
    Runnable divide = () -> {
      keySwitch.modDown().apply(sums.get(0), out.get(0));
      keySwitch.modDown().apply(sums.get(1), out.get(1));
    };
    List<NttPoly> whole = zeros(ring, 2);
    return new Job(
            () -> {
              keySwitch.multiply(digits, key, sums);
              if (modDown) {
                divide.run();
              }
            },
            () -> {
              divide.run();
              return evaluations(out);
            })
        .withTwin(new Job(() -> keySwitch.apply(a.get(1), key, whole), () -> evaluations(whole)));
  }

  /** A ciphertext in NTT form has a in every limb of its first part, and b in its second. */
  static Job rescale(Problem problem) {
    Ring ring = Ring.rns(problem.degree(), problem.primes());
    Rescale rescale = Rescale.of(ring, 1);
    NttPoly a = inEveryLimb(ring, problem.a());
    NttPoly b = inEveryLimb(ring, problem.b());
    List<NttPoly> out = zeros(rescale.outputRing(), 2);
    return new Job(
        () -> {
          rescale.apply(a, out.get(0));
          rescale.apply(b, out.get(1));
        },
        () -> evaluations(out));
  }

  private void tensor(List<NttPoly> out) {
    a.get(0).multiply(b.get(0), out.get(0));
    a.get(0).multiply(b.get(1), out.get(1));
    a.get(1).multiplyAdd(b.get(0), out.get(1), out.get(1));
    a.get(1).multiply(b.get(1), out.get(2));
  }

  private List<NttPoly> encrypt(NttPoly phase) {
    NttPoly mask = sampler.uniform(phase.ring()).toNtt();
    NttPoly noisy = phase.add(sampler.sample(NOISE, phase.ring()).toNtt());
    return List.of(noisy.subtract(mask.multiply(secret.restrict(phase.ring()))), mask);
  }

  private Stream<?> decryptProduct(List<NttPoly> x) {
    NttPoly phase = x.get(1).multiplyAdd(secret.restrict(rescale.outputRing()), x.get(0));
    double productScale = scale * scale / rescale.divisor().doubleValue();
    return Job.reals(encoder.decode(phase.toCoefficients(), productScale));
  }

  private static NttPoly inEveryLimb(Ring ring, List<BigInteger> values) {
    var limbs = new long[ring.limbCount()][];
    Arrays.fill(limbs, Problem.words(values));
    return ring.fromEvaluations(limbs);
  }

  private static Stream<Long> evaluations(List<NttPoly> parts) {
    return parts.stream()
        .flatMap(part -> Stream.of(part.toEvaluations()))
        .flatMapToLong(Arrays::stream)
        .boxed();
  }

  private static List<NttPoly> zeros(Ring ring, int count) {
    return Stream.generate(ring::zeroNtt).limit(count).toList();
  }
}
