package org.polyring.schemes.internal.plain;

import java.util.List;
import org.polyring.CompactPoly;
import org.polyring.Ring;
import org.polyring.schemes.KeyRequest;
import org.polyring.schemes.internal.Latest;
import org.polyring.schemes.internal.rules.Gain;

/**
 * A matrix of any scheme by its diagonals, with the plan of its product. It keeps its last encoding,
 * in which a diagonal of period n takes 2n words a limb. Immutable and thread-safe.
 */
public abstract class PlainMatrix {
  private record Use(Ring ring, double scale) {}

  /** Encodes the diagonal of a giant step plus a baby step, rotated right by the giant step. */
  interface Encoder {
    CompactPoly encode(int giant, int baby);
  }

  public final BabyGiantPlan plan;
  private final Latest<Use, List<List<CompactPoly>>> encodings = new Latest<>();

  PlainMatrix(BabyGiantPlan plan) {
    this.plan = plan;
  }

  /** What the rules know of this matrix. */
  public abstract Gain gain();

  /** The entries in one period of each diagonal, together. */
  abstract long entries();

  abstract Encoder encoder(Ring ring, double scale);

  /** The rotation keys that a product needs. */
  public final KeyRequest keyRequest() {
    return KeyRequest.rotations(plan.rotations());
  }

  /** For each group of the plan, the diagonal of each of its baby steps. */
  public final List<List<CompactPoly>> encoded(Ring ring, double scale) {
    return encodings.get(new Use(ring, scale), () -> {
      Matrices.requireRoom(2 * entries() * ring.limbCount());
      Encoder encoder = encoder(ring, scale);
      return plan.groups().stream()
          .map(group -> group.babies().stream()
              .map(baby -> encoder.encode(group.giant(), baby))
              .toList())
          .toList();
    });
  }

  @Override
  public final String toString() {
    int diagonals =
        plan.groups().stream().mapToInt(group -> group.babies().size()).sum();
    return "matrix of %d diagonals, with keys for %s".formatted(diagonals, plan.keySteps());
  }
}
