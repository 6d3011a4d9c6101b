package org.polyring.bench.worker;

import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.polyring.circuits.Circuit;
import org.polyring.circuits.Values;
import org.polyring.examples.ConvNet;
import org.polyring.schemes.SecretKey;
import org.polyring.schemes.ckks.CkksCiphertext;

/** The evaluations of {@code circuits}. */
final class CircuitJobs {
  private static final double ERROR = 0x1p-10;

  /** The levels that a bootstrap leaves under Lattigo's default parameters. */
  private static final int PEER_DEPTH = 9;

  private static final int SECURE_DEGREE = 65536;

  private CircuitJobs() {}

  /** The convolutional network with squares. The twin is the same, planned by hand. */
  static Job network(Problem problem) {
    var net = new ConvNet();
    double[] image =
        Arrays.stream(problem.slotsA()).limit(ConvNet.PIXELS).map(Math::abs).toArray();
    Consumer<Circuit.Builder> program = c -> {
      Values features = c.input(ConvNet.PIXELS, 0, 1).times(net.convolution);
      Values hidden = features.multiply(features).times(net.hidden);
      c.output(hidden.multiply(hidden).times(net.last), ERROR);
    };
    return evaluation(Circuit.of(program), image).withTwin(HandPlannedNetwork.job(net, image));
  }

  /** ReLU of a, either as the planner likes, or on so few levels that it must bootstrap. */
  static Job relu(Problem problem, boolean bootstraps) {
    Circuit.Options options = problem.degree() < SECURE_DEGREE
        ? Circuit.Options.DEFAULT.insecureDegree(problem.degree())
        : Circuit.Options.DEFAULT;
    double[] x = problem.slotsA();
    return evaluation(
        Circuit.of(
            bootstraps ? options.maxDepth(PEER_DEPTH) : options,
            c -> c.output(c.input(x.length, -1, 1).relu(), ERROR)),
        x);
  }

  private static Job evaluation(Circuit circuit, double[] input) {
    SecretKey secret = circuit.newSecretKey();
    Circuit.Evaluator evaluator = circuit.evaluator(secret.evaluationKeys(circuit.keyRequest()));
    List<CkksCiphertext> encrypted = circuit.encrypt(secret, input);
    return Job.of(
        () -> evaluator.evaluate(encrypted),
        results -> Job.reals(circuit.decrypt(secret, results).get(0)));
  }
}
