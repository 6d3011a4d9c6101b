package org.polyring.examples;

import java.util.Arrays;
import org.polyring.circuits.Circuit;
import org.polyring.circuits.Values;

/** A convolutional network on an encrypted image. The server learns neither the image nor its class. */
public final class Classifier {
  /** The best score must lead by this much. An image that is nearer to a tie is refused. */
  private static final double GAP = 0.02;

  private static final double ERROR = 0.01;

  private Classifier() {}

  /** From an image to 1 for its class, and 0 for the nine others. */
  public static Circuit circuit(Circuit.Options options, ConvNet net) {
    return Circuit.of(options, c -> {
      Values image = c.input(ConvNet.PIXELS, 0, 1);
      Values features = image.times(net.convolution).relu();
      Values hidden = features.times(net.hidden).relu();
      c.output(hidden.times(net.last).argmax(GAP), ERROR);
    });
  }

  static void run(Circuit.Options options, Report report) {
    var net = new ConvNet();
    double[] image = ConvNet.image();
    Circuit classifier = report.time("plan", () -> circuit(options, net));
    report.line("%s", classifier.explain());

    Circuit followed = classifier.withListener((step, fraction) -> report.progress(fraction));
    double[] verdict = report.time("run", () -> followed.run(image).get(0));

    double[] scores = net.scores(image, x -> Math.max(x, 0));
    double best = Arrays.stream(scores).max().orElseThrow();
    for (int i = 0; i < scores.length; i++) {
      report.compare("Class " + i, scores[i] == best ? 1 : 0, verdict[i], ERROR);
    }
  }
}
