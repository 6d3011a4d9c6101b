package org.polyring.ntt.internal.transform;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * The order of passes for one degree and one shape of butterflies, free of any arithmetic.
 *
 * <p>After {@link Step#FORWARD_FIRST}, each half is split depth first by the outer stages until a block
 * fits the L1 cache. Such a leaf then goes through all its remaining passes at once.
 *
 * @param outerForward the outer forward stages, widest first
 * @param innerForward the forward stages of a leaf but the last
 */
record Schedule(List<Stage> outerForward, List<Stage> innerForward) {
  /** A step at a span. */
  record Stage(Step step, int span) {}

  /**
   * The entries that go through a leaf's passes at once, as measured: 16 KiB at radix 4. Blocks that
   * are smaller go together, since every call of a pass costs some fifty cycles.
   */
  static int leafLength(Butterflies.Shape shape) {
    return 512 * shape.radix();
  }

  static Schedule of(int degree, Butterflies.Shape shape) {
    boolean radix4 = shape.radix() == 4;
    List<Stage> outerForward = new ArrayList<>();
    int span = Math.max(2, degree / 2);
    for (; span > leafLength(shape); span /= shape.radix()) {
      outerForward.add(new Stage(radix4 ? Step.FORWARD4 : Step.FORWARD2, span));
    }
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
    return new Schedule(outerForward, innerForward);
  }

  /** The inverses of the outer stages, widest first. */
  List<Stage> outerInverse() {
    return outerForward.stream().map(Schedule::undo).toList();
  }

  /** These stages, and then the inverses of the inner ones. */
  private List<Stage> thenInverse(List<Stage> first) {
    List<Stage> all = new ArrayList<>(first);
    innerForward.forEach(stage -> all.add(first.size(), undo(stage)));
    return all;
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
    return then(innerForward, Step.FORWARD_LAST, Step.CANONICAL);
  }

  /** The passes that take a leaf back from its evaluations. */
  List<Stage> inverseLeaf() {
    return thenInverse(then(List.of(), Step.INVERSE_FIRST));
  }

  /** The passes on a leaf of a product's right operand. */
  List<Stage> rightLeaf(Butterflies.Shape shape) {
    return switch (shape.ending()) {
      case BASE_CASE -> then(innerForward, Step.PAIR);
      case RESIDUES -> forwardLeaf();
      case MONTGOMERY -> then(innerForward, Step.FORWARD_LAST);
    };
  }

  /** The passes on a leaf of a product's left operand, which becomes the product. */
  List<Stage> leftLeaf(Butterflies.Shape shape) {
    return shape.ending() == Butterflies.Ending.BASE_CASE
        ? thenInverse(then(innerForward, Step.BASE_CASE))
        : thenInverse(then(rightLeaf(shape), Step.POINTWISE, Step.INVERSE_FIRST));
  }

  /** These stages, and then steps of the least span. */
  private static List<Stage> then(List<Stage> first, Step... steps) {
    return Stream.concat(first.stream(), Stream.of(steps).map(step -> new Stage(step, 2)))
        .toList();
  }
}
