package org.polyring.bench.compare;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.polyring.bench.compare.Result.Sample;
import org.polyring.bench.compare.Result.Unit;

/** One line of the comparison: the same work for two contestants, at one or more sizes. */
record Row(
    String id, String work, Contestant ours, Contestant peer, List<Size> sizes, Method method)
    implements Trial {

  /** A way to measure two contestants at one size. It checks that their results agree. */
  interface Method {
    Sample measure(Row row, Size size, Roster roster, Effort effort)
        throws IOException, InterruptedException, Missing;

    default Unit unit() {
      return Unit.NANOSECONDS;
    }
  }

  @Override
  public String description() {
    return work + ", against " + peer.label;
  }

  @Override
  public void run(Roster roster, Effort effort, Report report)
      throws IOException, InterruptedException, Missing {
    var samples = new ArrayList<Sample>();
    for (Size size : sizes) {
      samples.add(method.measure(this, size, roster, effort));
    }
    report.add(new Result(work, peer.label, method.unit(), samples));
  }
}
