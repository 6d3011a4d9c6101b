package org.polyring.bench.compare;

import java.util.ArrayList;
import java.util.List;

/**
 * What is compared, in the order of a whole run. {@link RingRows} and {@link SchemeRows} give the work
 * of each row, and {@link Sizes} its moduli.
 *
 * <p>To add a row, list it in one of those two, and give its operation to {@code PolyringJobs} and to the
 * peer's driver, in {@code src/main/cpp} or {@code src/main/go}. {@link Worker} describes the protocol between them.
 */
final class Rows {
  private final List<Trial> trials = new ArrayList<>();
  private final Duel duel = new Duel();

  private Rows() {}

  static List<Trial> all() {
    var rows = new Rows();
    new RingRows(rows).addAll();
    new SchemeRows(rows).addAll();
    rows.trials.addAll(List.of(Probe.values()));
    return List.copyOf(rows.trials);
  }

  void add(Trial trial) {
    trials.add(trial);
  }

  /** A duel of Polyring, with no JVM flag, and this peer. */
  void add(String id, String work, Contestant peer, Size... sizes) {
    add(id, work, peer, duel, sizes);
  }

  /** The same by another method. */
  void add(String id, String work, Contestant peer, Row.Method method, Size... sizes) {
    add(new Row(id, work, Contestant.POLYRING, peer, List.of(sizes), method));
  }

  /** A duel of Polyring, on another JVM, and this peer. */
  void add(String id, String work, Contestant ours, Contestant peer, Size... sizes) {
    add(new Row(id, work, ours, peer, List.of(sizes), duel));
  }
}
