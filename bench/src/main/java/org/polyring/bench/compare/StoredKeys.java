package org.polyring.bench.compare;

import java.io.IOException;
import java.util.List;
import org.polyring.bench.compare.Result.Sample;
import org.polyring.bench.compare.Result.Unit;
import org.polyring.bench.worker.Problem;

/** Compares the bytes of the evaluation keys that one call makes, each in its default form. */
final class StoredKeys implements Row.Method {
  @Override
  public Sample measure(Row row, Size size, Roster roster, Effort effort)
      throws IOException, InterruptedException, Missing {
    Worker peer = roster.get(row.peer());
    Worker ours = roster.get(row.ours());
    Problem problem = size.problem();
    for (Worker worker : List.of(ours, peer)) {
      worker.load(problem);
      worker.time(1);
    }
    size.checkAgreement(ours.result(), peer.result());
    return Sample.of(size.degree(), (double) ours.keyBytes(), (double) peer.keyBytes());
  }

  @Override
  public Unit unit() {
    return Unit.BYTES;
  }
}
