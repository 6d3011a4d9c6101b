package org.polyring.bench.compare;

import org.polyring.bench.compare.Result.Sample;

/**
 * Two costs that are measured side by side, round after round. The ratio is the median of each round's
 * own ratio, which the machine's drift does not move.
 */
final class Rounds {
  private final Series ours = new Series();
  private final Series theirs = new Series();
  private final Series ratios = new Series();

  void add(double ourCost, double theirCost) {
    ours.add(ourCost);
    theirs.add(theirCost);
    ratios.add(ourCost / theirCost);
  }

  Sample sample(int degree) {
    return new Sample(degree, ours.median(), theirs.median(), ratios.median(), Sample.UNMEASURED);
  }
}
