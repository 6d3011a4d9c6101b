package org.polyring.ntt.internal.transform;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.polyring.ntt.internal.transform.Schedule.Stage;
import org.polyring.ntt.internal.transform.Twiddles.Scale;

/** Runs a {@link Schedule} with one kind of butterflies. Needs a degree of at least 4. */
final class Driver {
  private static final Call[] NONE = {};

  private record Call(Pass pass, int span) {}

  /**
   * What is done to a block: to a product's right operand, and then to the result, before its parts
   * and after them. A leaf has no parts.
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Block(
      Call[] right, Call[] before, int partLength, @Nullable Block part, Call[] after) {}

  private final Twiddles twiddles;
  private final Scale inverseScale;
  private final Scale productScale;
  private final Call[] first;
  private final Block forward;
  private final Block inverse;
  private final Block product;

  Driver(Twiddles twiddles, Butterflies butterflies) {
    this.twiddles = twiddles;
    Butterflies.Shape shape = butterflies.shape();
    int stages = Integer.numberOfTrailingZeros(twiddles.degree);
    inverseScale = twiddles.scale(stages, 1);
    productScale = switch (shape.ending()) {
      case BASE_CASE -> twiddles.scale(stages - 1, 1);
      case RESIDUES -> inverseScale;
      case MONTGOMERY -> twiddles.scale(stages, twiddles.modulus.reduce(1, 0));
    };
    Schedule schedule = Schedule.of(twiddles.degree, shape);
    Block down = new Block(NONE, bind(schedule.forwardLeaf(), butterflies), 0, null, NONE);
    Block up = new Block(NONE, NONE, 0, null, bind(schedule.inverseLeaf(), butterflies));
    Call[] right = bind(schedule.rightLeaf(shape), butterflies);
    Block both = new Block(right, bind(schedule.leftLeaf(shape), butterflies), 0, null, NONE);
    Call[] splits = bind(schedule.outerForward(), butterflies);
    Call[] joins = bind(schedule.outerInverse(), butterflies);
    int leaf = Math.min(twiddles.degree, Schedule.leafLength(shape));
    for (int depth = splits.length - 1; depth >= 0; depth--) {
      int part = Math.max(leaf, splits[depth].span / shape.radix());
      Call[] split = {splits[depth]}, join = {joins[depth]};
      down = new Block(NONE, split, part, down, NONE);
      up = new Block(NONE, NONE, part, up, join);
      both = new Block(split, split, part, both, join);
    }
    first = bind(List.of(new Stage(Step.FORWARD_FIRST, twiddles.degree)), butterflies);
    Call[] last = bind(List.of(new Stage(Step.INVERSE_LAST, twiddles.degree)), butterflies);
    int half = Math.max(leaf, twiddles.degree / 2);
    forward = new Block(NONE, first, half, down, NONE);
    inverse = new Block(NONE, NONE, half, up, last);
    product = new Block(NONE, NONE, half, both, last);
  }

  private static Call[] bind(List<Stage> stages, Butterflies butterflies) {
    return stages.stream()
        .map(stage -> new Call(butterflies.pass(stage.step(), stage.span()), stage.span()))
        .toArray(Call[]::new);
  }

  /** Transforms in into out, which may be the same array. */
  void forward(long[] in, long[] out) {
    walk(forward, out, in, 0, twiddles.degree, inverseScale);
  }

  /** Transforms in back into out, which may be the same array. */
  void inverse(long[] in, long[] out) {
    walk(inverse, out, in, 0, twiddles.degree, inverseScale);
  }

  /** The product into out, which may be a or b. The work array is none of the three. */
  void multiply(long[] a, long[] b, long[] out, long[] work) {
    run(first, work, b, 0, twiddles.degree, productScale);
    run(first, out, a, 0, twiddles.degree, productScale);
    walk(product, out, work, 0, twiddles.degree, productScale);
  }

  /** Depth first, so that a block is split, multiplied and joined while it is in the cache. */
  private void walk(Block block, long[] a, long[] other, int from, int length, Scale scale) {
    run(block.right, other, other, from, length, scale);
    run(block.before, a, other, from, length, scale);
    for (int at = from; block.part != null && at < from + length; at += block.partLength) {
      walk(block.part, a, other, at, block.partLength, scale);
    }
    run(block.after, a, other, from, length, scale);
  }

  /**
   * The one site that calls passes. It sees many classes, so C2 compiles each pass on its own.
   * Inlined into one caller they would exceed its node budget, and vectors would become objects.
   */
  private void run(Call[] calls, long[] a, long[] other, int from, int length, Scale scale) {
    for (Call call : calls) {
      call.pass.run(twiddles, a, other, from, from + length, call.span, scale);
    }
  }
}
