package org.polyring.schemes.internal.dry;

import java.util.LinkedHashMap;
import java.util.Map;
import org.polyring.schemes.KeyRequest;
import org.polyring.schemes.internal.Fingerprints;
import org.polyring.schemes.internal.keys.KeySpace;
import org.polyring.schemes.internal.keys.Keyring;

/** Stands in for evaluation keys, and notes which were asked for. Thread-safe. */
public final class KeyLog implements Keyring {
  private record Use(KeyRequest request, int level) {}

  private final KeySpace space;

  /** The highest use of each Galois element. */
  private final Map<Integer, Use> uses = new LinkedHashMap<>();

  private boolean bootstraps;

  public KeyLog(KeySpace space) {
    this.space = space;
  }

  /** All that was asked for. What the keys of a bootstrap include is not named again. */
  public synchronized KeyRequest request() {
    KeyRequest all = bootstraps ? KeyRequest.bootstrapping() : KeyRequest.none();
    Map<Integer, Integer> included = space.levels(all);
    for (Map.Entry<Integer, Use> entry : uses.entrySet()) {
      Use use = entry.getValue();
      if (included.getOrDefault(entry.getKey(), -1) < use.level) {
        all = all.and(use.request.atLevel(use.level));
      }
    }
    return all;
  }

  @Override
  public long fingerprint() {
    return Fingerprints.NONE;
  }

  @Override
  public int keyedStep(int step, int period, int level) {
    return step;
  }

  @Override
  public synchronized void require(int g, int level, KeyRequest request) {
    uses.merge(g, new Use(request, level), (old, use) -> use.level > old.level ? use : old);
  }

  @Override
  public synchronized void requireBootstrapping(long workingBytes) {
    bootstraps = true;
  }
}
