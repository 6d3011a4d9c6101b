package org.polyring.bench.worker;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.polyring.NttPoly;
import org.polyring.Poly;
import org.polyring.Ring;
import org.polyring.encoding.SlotEncoder;
import org.polyring.rns.KeySwitch;
import org.polyring.rns.ScaleAndRound;
import org.polyring.rns.SwitchingKey;
import org.polyring.rns.TensorProduct;
import org.polyring.sampling.Distribution;
import org.polyring.sampling.Sampler;

/**
 * BFV on the slots a and b, with every buffer made in advance. The moduli are t, then the primes,
 * the special one last. Keys differ from the peer's, so the results are the decrypted slots.
 */
final class BfvEngineJobs {
  private static final Distribution NOISE = Distribution.gaussian(3.2);

  private final Sampler sampler = Sampler.fromSeed(new byte[32]);
  private final Ring plain;
  private final Ring ring;
  private final SlotEncoder encoder;
  private final KeySwitch keySwitch;
  private final TensorProduct tensor;
  private final Poly secret;
  private final List<Poly> a;
  private final List<Poly> b;

  BfvEngineJobs(Problem problem) {
    long[] moduli = Problem.words(problem.moduli());
    Ring keyRing = Ring.rns(problem.degree(), Arrays.copyOfRange(moduli, 1, moduli.length));
    int limbs = keyRing.limbCount() - 1;
    plain = Ring.negacyclic(problem.degree(), moduli[0]);
    ring = keyRing.limbs(0, limbs);
    encoder = SlotEncoder.of(plain);
    keySwitch = KeySwitch.of(ring, keyRing.limbs(limbs, limbs + 1), 1);
    tensor = TensorProduct.of(ring, plain);
    secret = sampler.sample(Distribution.ternary(), keyRing);
    a = encryptSlots(problem.a());
    b = encryptSlots(problem.b());
  }

  Job multiply() {
    List<Poly> out = List.of(ring.zero(), ring.zero(), ring.zero());
    return new Job(() -> tensor.apply(a, b, out), () -> decrypt(out));
  }

  Job relinearize() {
    List<Poly> product = tensor.apply(a, b);
    NttPoly s = secret.toNtt();
    SwitchingKey key = SwitchingKey.generate(keySwitch, s.multiply(s), s, sampler, NOISE);
    List<Poly> out = List.of(ring.zero(), ring.zero());
    return new Job(
        () -> {
          keySwitch.apply(product.get(2), key, out);
          out.get(0).add(product.get(0), out.get(0));
          out.get(1).add(product.get(1), out.get(1));
        },
        () -> decrypt(out));
  }

  Job rotate() {
    int g = encoder.rotations().element(1);
    NttPoly s = secret.toNtt();
    // Coefficients move more cheaply than evaluations, so the key is left only the switch.
    SwitchingKey key = SwitchingKey.generate(keySwitch, s.automorphism(g), s, sampler, NOISE);
    Poly rotated = ring.zero();
    List<Poly> out = List.of(ring.zero(), ring.zero());
    return new Job(
        () -> {
          keySwitch.apply(a.get(1).automorphism(g, rotated), key, out);
          out.get(0).add(a.get(0).automorphism(g, rotated), out.get(0));
        },
        () -> decrypt(out));
  }

  private List<Poly> encryptSlots(List<BigInteger> slots) {
    Poly message = ring.fromLongs(encoder.encode(Problem.words(slots)).toLongs());
    return encrypt(message.multiply(ring.modulus().divide(plain.modulus())));
  }

  private List<Poly> encrypt(Poly phase) {
    Poly mask = sampler.uniform(phase.ring());
    Poly noisy = phase.add(sampler.sample(NOISE, phase.ring()));
    return List.of(noisy.subtract(mask.multiply(secret.restrict(phase.ring()))), mask);
  }

  private Stream<Long> decrypt(List<Poly> ciphertext) {
    Poly phase = ring.zero();
    for (int i = ciphertext.size() - 1; i >= 0; i--) {
      phase = phase.multiplyAdd(secret.restrict(ring), ciphertext.get(i));
    }
    return LongStream.of(encoder.decode(ScaleAndRound.of(ring, plain).apply(phase)))
        .boxed();
  }
}
