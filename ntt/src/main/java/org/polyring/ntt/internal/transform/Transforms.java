package org.polyring.ntt.internal.transform;

import java.util.List;
import org.polyring.ntt.internal.Interner;
import org.polyring.ntt.internal.Reducer;
import org.polyring.ntt.internal.elementwise.Elementwise;
import org.polyring.ntt.internal.platform.KernelSet;
import org.polyring.ntt.internal.platform.LaneType;

/** Shares the tables of equal transforms for as long as someone uses them. */
public final class Transforms {
  /** For each word of its ring, the work that a program is taken to have ahead of it. */
  private static final long RING_WORK = 64, KEY_SWITCH_WORK = 512;

  private static final Interner<Transform> KNOWN = new Interner<>();

  private Transforms() {}

  /** See {@link Transform#Transform}. */
  public static Transform of(int degree, long q, boolean cyclic, long root, int order) {
    return KNOWN.get(
        List.of(degree, q, cyclic, root, order),
        () -> new Transform(new Reducer(q), degree, cyclic, root, order));
  }

  /** Takes notice of a ring with this many words to a value. A large one hastens the warm-up. */
  public static void expectRing(long words) {
    KernelSet.expectAny(RING_WORK * words);
  }

  /** Takes notice of one limb of a plan for key switches. A large plan starts the warm-up. */
  public static void expectKeySwitch(long q, int degree) {
    LaneType lanes = LaneType.of(q);
    if (lanes != null) {
      VectorTransforms.of(lanes).transforms.expect(KEY_SWITCH_WORK * degree);
      Elementwise.expect(lanes, KEY_SWITCH_WORK * degree);
    }
  }

  /** Whether both products and transforms modulo q run on vectors now. */
  public static boolean isVectorized(long q) {
    LaneType lanes = LaneType.of(q);
    return lanes != null
        && VectorTransforms.of(lanes).products.isInUse()
        && VectorTransforms.of(lanes).transforms.isInUse();
  }
}
