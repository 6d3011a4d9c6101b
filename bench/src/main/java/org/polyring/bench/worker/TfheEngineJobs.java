package org.polyring.bench.worker;

import java.util.stream.Stream;
import org.polyring.Poly;
import org.polyring.bench.Inputs;
import org.polyring.examples.Tfhe;
import org.polyring.ntt.NttPlan;
import org.polyring.sampling.Sampler;

/** The examples' TFHE bootstrap, whose external product is exact. */
final class TfheEngineJobs {
  /** An external product transforms six digits and two sums, here modulo one 50-bit prime. */
  private static final int DIGITS = 6;

  private static final int SUMS = 2;

  private TfheEngineJobs() {}

  /** The twin is its transforms alone. */
  static Job bootstrap(Problem problem) {
    var client = new Tfhe.Client(Sampler.fromSeed(new byte[32]));
    Tfhe.Server server = client.newServer();
    Poly table = Tfhe.table(TfheEngineJobs::successor);
    long[] in = client.encrypt(problem.a().get(0).intValueExact());
    long[] out = new long[in.length];
    return new Job(() -> server.bootstrap(in, table, out), () -> Stream.of(client.decrypt(out)))
        .withTwin(transforms(problem));
  }

  private static int successor(int message) {
    return (message + 1) % Tfhe.MESSAGES;
  }

  /** Its result is the bootstrap's function on the plain message. */
  private static Job transforms(Problem problem) {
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
