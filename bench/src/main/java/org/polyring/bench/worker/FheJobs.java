package org.polyring.bench.worker;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.polyring.NttPoly;
import org.polyring.Poly;
import org.polyring.Ring;
import org.polyring.bench.Inputs;
import org.polyring.examples.Tfhe;
import org.polyring.ntt.NttPlan;
import org.polyring.rns.Rescale;
import org.polyring.sampling.Sampler;

/** The CKKS and TFHE operations. */
final class FheJobs {
  /** An external product transforms six digits and two sums, here modulo one 50-bit prime. */
  private static final int DIGITS = 6;

  private static final int SUMS = 2;

  private FheJobs() {}

  /** A ciphertext in NTT form has a in every limb of its first part, and b in its second. */
  static Job rescale(Problem problem) {
    long[] moduli = Problem.words(problem.moduli());
    // The last is SEAL's special prime, which a ciphertext does not have.
    Ring ring = Ring.rns(problem.degree(), Arrays.copyOf(moduli, moduli.length - 1));
    Rescale rescale = Rescale.of(ring, 1);
    NttPoly a = inEveryLimb(ring, problem.a());
    NttPoly b = inEveryLimb(ring, problem.b());
    NttPoly outA = rescale.outputRing().zeroNtt();
    NttPoly outB = rescale.outputRing().zeroNtt();
    return new Job(
        () -> {
          rescale.apply(a, outA);
          rescale.apply(b, outB);
        },
        () -> Stream.of(outA, outB)
            .flatMap(part -> Stream.of(part.toEvaluations()))
            .flatMapToLong(Arrays::stream)
            .boxed());
  }

  private static NttPoly inEveryLimb(Ring ring, List<BigInteger> values) {
    var limbs = new long[ring.limbCount()][];
    Arrays.fill(limbs, Problem.words(values));
    return ring.fromEvaluations(limbs);
  }

  static Job bootstrap(Problem problem) {
    var client = new Tfhe.Client(Sampler.fromSeed(new byte[32]));
    Tfhe.Server server = client.newServer();
    Poly table = Tfhe.table(FheJobs::successor);
    long[] in = client.encrypt(problem.a().get(0).intValueExact());
    long[] out = new long[in.length];
    return new Job(() -> server.bootstrap(in, table, out), () -> Stream.of(client.decrypt(out)));
  }

  private static int successor(int message) {
    return (message + 1) % Tfhe.MESSAGES;
  }

  /** Times a bootstrap's transforms alone. Its result is the same function on the plain message. */
  static Job transformsOfBootstrap(Problem problem) {
    long q = Inputs.prime(Tfhe.DEGREE, 50);
    NttPlan plan = NttPlan.of(Tfhe.DEGREE, q);
    long[] row = Inputs.residues(Tfhe.DEGREE, q, 1);
    return new Job(
        () -> {
          for (int step = 0; step < Tfhe.DIMENSION; step++) {
            for (int i = 0; i < DIGITS; i++) {
              plan.forward(row);
            }
            for (int i = 0; i < SUMS; i++) {
              plan.inverse(row);
            }
          }
        },
        () -> Stream.of(successor(problem.a().get(0).intValueExact())));
  }
}
