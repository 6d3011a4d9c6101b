package org.polyring.bench.compare;

import java.io.IOException;
import java.util.List;

/**
 * The calls of a contestant that runs alone, as those must that take gigabytes and seconds.
 *
 * @param nanos the median time of a call
 * @param allocated the least that a call took from the Java heap
 * @param result the values of the last call
 */
record Solo(double nanos, long allocated, List<String> result) {
  /** A JVM's loaded job, after so many calls to warm it up. */
  static Solo ofJvm(Worker worker, Effort effort, int untimedCalls) throws IOException {
    for (int call = 0; call < untimedCalls && !effort.isSmoke(); call++) {
      worker.time(1);
    }
    return measure(worker, effort.slowCalls());
  }

  /** A native peer's loaded job, whose time varies less. */
  static Solo ofPeer(Worker worker, Effort effort) throws IOException {
    return measure(worker, effort.slowPeerCalls());
  }

  private static Solo measure(Worker worker, int calls) throws IOException {
    var nanos = new Series();
    long allocated = Long.MAX_VALUE;
    for (int call = 0; call < calls; call++) {
      Worker.Cost cost = worker.time(1);
      nanos.add(cost.nanos());
      allocated = Math.min(allocated, cost.bytes());
    }
    return new Solo(nanos.median(), allocated, worker.result());
  }
}
