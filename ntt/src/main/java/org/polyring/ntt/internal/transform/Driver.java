package org.polyring.ntt.internal.transform;

import java.util.List;

/** Runs a {@link Schedule} with one kind of butterflies. Needs a degree of at least 4. */
final class Driver {
  private record Call(Pass pass, int span) {}

  private final Twiddles twiddles;
  private final Twiddles.Scale inverseScale;
  private final Twiddles.Scale productScale;
  private final int radix;
  private final Call first;
  private final Call last;
  private final Call[] outerForward;
  private final Call[] outerInverse;
  private final Call[] forwardLeaf;
  private final Call[] inverseLeaf;
  private final Call[] rightLeaf;
  private final Call[] leftLeaf;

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
    radix = shape.radix();
    Schedule schedule = Schedule.of(twiddles.degree, shape);
    first = new Call(butterflies.pass(Step.FORWARD_FIRST, twiddles.degree), twiddles.degree);
    last = new Call(butterflies.pass(Step.INVERSE_LAST, twiddles.degree), twiddles.degree);
    outerForward = bind(schedule.outerForward(), butterflies);
    outerInverse = bind(schedule.outerInverse(), butterflies);
    forwardLeaf = bind(schedule.forwardLeaf(), butterflies);
    inverseLeaf = bind(schedule.inverseLeaf(), butterflies);
    rightLeaf = bind(schedule.rightLeaf(shape), butterflies);
    leftLeaf = bind(schedule.leftLeaf(shape), butterflies);
  }

  private static Call[] bind(List<Schedule.Stage> stages, Butterflies butterflies) {
    return stages.stream()
        .map(stage -> new Call(butterflies.pass(stage.step(), stage.span()), stage.span()))
        .toArray(Call[]::new);
  }

  /** Transforms in into out, which may be the same array. */
  void forward(long[] in, long[] out) {
    int half = twiddles.degree / 2;
    run(first, out, in, 0, 2 * half, inverseScale);
    forward(out, 0, half, 0);
    forward(out, half, half, 0);
  }

  private void forward(long[] a, int from, int length, int depth) {
    if (depth == outerForward.length) {
      run(forwardLeaf, a, a, from, from + length);
      return;
    }
    run(outerForward[depth], a, a, from, from + length, inverseScale);
    for (int part = length / radix, i = 0; i < radix; i++) {
      forward(a, from + i * part, part, depth + 1);
    }
  }

  /** Transforms in back into out, which may be the same array. */
  void inverse(long[] in, long[] out) {
    int half = twiddles.degree / 2;
    inverse(in, out, 0, half, 0);
    inverse(in, out, half, half, 0);
    run(last, out, out, 0, 2 * half, inverseScale);
  }

  private void inverse(long[] in, long[] a, int from, int length, int depth) {
    if (depth == outerForward.length) {
      run(inverseLeaf, a, in, from, from + length);
      return;
    }
    for (int part = length / radix, i = 0; i < radix; i++) {
      inverse(in, a, from + i * part, part, depth + 1);
    }
    run(outerInverse[depth], a, a, from, from + length, inverseScale);
  }

  /** The product into out, which may be a or b. The work array is none of the three. */
  void multiply(long[] a, long[] b, long[] out, long[] work) {
    int half = twiddles.degree / 2;
    run(first, work, b, 0, 2 * half, productScale);
    run(first, out, a, 0, 2 * half, productScale);
    convolve(out, work, 0, half, 0);
    convolve(out, work, half, half, 0);
    run(last, out, out, 0, 2 * half, productScale);
  }

  /** Depth first, so that a block is split, multiplied and joined while it is in the cache. */
  private void convolve(long[] left, long[] right, int from, int length, int depth) {
    if (depth == outerForward.length) {
      run(rightLeaf, right, right, from, from + length);
      run(leftLeaf, left, right, from, from + length);
      return;
    }
    run(outerForward[depth], right, right, from, from + length, productScale);
    run(outerForward[depth], left, left, from, from + length, productScale);
    for (int part = length / radix, i = 0; i < radix; i++) {
      convolve(left, right, from + i * part, part, depth + 1);
    }
    run(outerInverse[depth], left, left, from, from + length, productScale);
  }

  private void run(Call[] calls, long[] a, long[] other, int from, int to) {
    for (Call call : calls) {
      run(call, a, other, from, to, inverseScale);
    }
  }

  /**
   * The one site that calls passes. It sees many classes, so C2 compiles each pass on its own.
   * Inlined into one caller they would exceed its node budget, and vectors would become objects.
   */
  private void run(Call call, long[] a, long[] other, int from, int to, Twiddles.Scale scale) {
    call.pass.run(twiddles, a, other, from, to, call.span, scale);
  }
}
