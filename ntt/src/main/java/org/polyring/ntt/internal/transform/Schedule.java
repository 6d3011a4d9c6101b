package org.polyring.ntt.internal.transform;

import java.util.ArrayList;
import java.util.List;

/**
 * The order of passes for one degree and one shape of butterflies, free of any arithmetic.
 *
 * <p>After {@link Step#FORWARD_FIRST}, each half is split depth first by the outer stages until a block
 * fits the L1 cache. Such a leaf then goes through all its remaining passes at once.
 *
 * @param outerForward the outer forward stages, widest first
 * @param outerInverse their inverses, in the same order
 * @param leaf the length of a leaf
 * @param innerForward the forward stages of a leaf but the last
 * @param innerInverse their inverses, in the order in which they run
 */
record Schedule(
    List<Stage> outerForward,
    List<Stage> outerInverse,
    int leaf,
    List<Stage> innerForward,
    List<Stage> innerInverse) {
  /** A leaf has at most this many entries per unit of radix, as measured: 16 KiB at radix 4. */
  private static final int LEAF_PER_RADIX = 512;

  /** A step at a span. */
  record Stage(Step step, int span) {}

  static Schedule of(int degree, Butterflies.Shape shape) {
    boolean radix4 = shape.radix() == 4;
    List<Stage> outerForward = new ArrayList<>();
    int span = Math.max(2, degree / 2);
    for (; span > LEAF_PER_RADIX * shape.radix(); span /= shape.radix()) {
      outerForward.add(new Stage(radix4 ? Step.FORWARD4 : Step.FORWARD2, span));
    }
    int leaf = span;
    List<Stage> innerForward = new ArrayList<>();
    while (span > shape.laneSpan()) {
      if (radix4 && Integer.numberOfTrailingZeros(span / shape.laneSpan()) % 2 == 0) {
        boolean flat = shape.flat() && span == 4 * shape.lanes();
        innerForward.add(new Stage(flat ? Step.FORWARD4_FLAT : Step.FORWARD4, span));
        span /= 4;
      } else {
        innerForward.add(new Stage(Step.FORWARD2, span));
        span /= 2;
      }
    }
    for (; span > 2; span /= 2) {
      innerForward.add(new Stage(Step.FORWARD_LANES, span));
    }
    List<Stage> innerInverse = new ArrayList<>();
    innerForward.forEach(stage -> innerInverse.add(0, undo(stage)));
    return new Schedule(
        outerForward,
        outerForward.stream().map(Schedule::undo).toList(),
        leaf,
        innerForward,
        innerInverse);
  }

  private static Stage undo(Stage stage) {
    Step step =
        switch (stage.step()) {
          case FORWARD2 -> Step.INVERSE2;
          case FORWARD4 -> Step.INVERSE4;
          case FORWARD4_FLAT -> Step.INVERSE4_FLAT;
          case FORWARD_LANES -> Step.INVERSE_LANES;
          default -> throw new AssertionError(stage);
        };
    return new Stage(step, stage.span());
  }

  /** The passes that take a leaf to its evaluations. */
  List<Stage> forwardLeaf() {
    return concat(innerForward, last(Step.FORWARD_LAST, Step.CANONICAL));
  }

  /** The passes that take a leaf back from its evaluations. */
  List<Stage> inverseLeaf() {
    return concat(last(Step.INVERSE_FIRST), innerInverse);
  }

  /** The passes on a leaf of a product's right operand. */
  List<Stage> rightLeaf(Butterflies.Shape shape) {
    return switch (shape.ending()) {
      case BASE_CASE -> concat(innerForward, last(Step.PAIR));
      case RESIDUES -> forwardLeaf();
      case MONTGOMERY -> concat(innerForward, last(Step.FORWARD_LAST));
    };
  }

  /** The passes on a leaf of a product's left operand, which becomes the product. */
  List<Stage> leftLeaf(Butterflies.Shape shape) {
    return shape.ending() == Butterflies.Ending.BASE_CASE
        ? concat(concat(innerForward, last(Step.BASE_CASE)), innerInverse)
        : concat(concat(rightLeaf(shape), last(Step.POINTWISE)), inverseLeaf());
  }

  private static List<Stage> last(Step... steps) {
    return List.of(steps).stream().map(step -> new Stage(step, 2)).toList();
  }

  private static List<Stage> concat(List<Stage> first, List<Stage> second) {
    List<Stage> all = new ArrayList<>(first);
    all.addAll(second);
    return all;
  }
}
