package org.polyring.ntt.internal;

import java.util.List;

/** Runs a {@link Schedule} with one family's passes. Needs a degree of at least 4. */
final class Driver {
  private record Call(Pass pass, int span) {}

  private final Roots roots;
  private final Roots.Scale inverseScale;
  private final Roots.Scale productScale;
  private final int radix;
  private final Call enter;
  private final Call leave;
  private final Call[] split;
  private final Call[] join;
  private final Call[] forwardLeaf;
  private final Call[] inverseLeaf;
  private final Call[] rightLeaf;
  private final Call[] leftLeaf;

  Driver(Roots roots, Family family) {
    this.roots = roots;
    Family.Shape shape = family.shape();
    int stages = Integer.numberOfTrailingZeros(roots.degree);
    inverseScale = roots.scale(stages, 1);
    productScale = switch (shape.ending()) {
      case BASE -> roots.scale(stages - 1, 1);
      case RESIDUES -> inverseScale;
      case MONTGOMERY -> roots.scale(stages, roots.modulus.reduce(1, 0));
    };
    radix = shape.radix();
    Schedule schedule = Schedule.of(roots.degree, shape);
    enter = new Call(family.pass(Step.ENTER, roots.degree), roots.degree);
    leave = new Call(family.pass(Step.LEAVE, roots.degree), roots.degree);
    split = bind(schedule.split(), family);
    join = bind(schedule.join(), family);
    forwardLeaf = bind(schedule.forwardLeaf(), family);
    inverseLeaf = bind(schedule.inverseLeaf(), family);
    rightLeaf = bind(schedule.rightLeaf(shape), family);
    leftLeaf = bind(schedule.leftLeaf(shape), family);
  }

  private static Call[] bind(List<Schedule.Stage> stages, Family family) {
    return stages.stream()
        .map(stage -> new Call(family.pass(stage.step(), stage.span()), stage.span()))
        .toArray(Call[]::new);
  }

  /** Transforms in into out, which may be the same array. */
  void forward(long[] in, long[] out) {
    int half = roots.degree / 2;
    run(enter, out, in, 0, 2 * half, inverseScale);
    forward(out, 0, half, 0);
    forward(out, half, half, 0);
  }

  private void forward(long[] a, int from, int length, int depth) {
    if (depth == split.length) {
      run(forwardLeaf, a, a, from, from + length);
      return;
    }
    run(split[depth], a, a, from, from + length, inverseScale);
    for (int part = length / radix, i = 0; i < radix; i++) {
      forward(a, from + i * part, part, depth + 1);
    }
  }

  /** Transforms in back into out, which may be the same array. */
  void inverse(long[] in, long[] out) {
    int half = roots.degree / 2;
    inverse(in, out, 0, half, 0);
    inverse(in, out, half, half, 0);
    run(leave, out, out, 0, 2 * half, inverseScale);
  }

  private void inverse(long[] in, long[] a, int from, int length, int depth) {
    if (depth == split.length) {
      run(inverseLeaf, a, in, from, from + length);
      return;
    }
    for (int part = length / radix, i = 0; i < radix; i++) {
      inverse(in, a, from + i * part, part, depth + 1);
    }
    run(join[depth], a, a, from, from + length, inverseScale);
  }

  /** The product into out, which may be a or b. The work array is none of the three. */
  void multiply(long[] a, long[] b, long[] out, long[] work) {
    int half = roots.degree / 2;
    run(enter, work, b, 0, 2 * half, productScale);
    run(enter, out, a, 0, 2 * half, productScale);
    convolve(out, work, 0, half, 0);
    convolve(out, work, half, half, 0);
    run(leave, out, out, 0, 2 * half, productScale);
  }

  /** Depth first, so that a block is split, multiplied and joined while it is in the cache. */
  private void convolve(long[] left, long[] right, int from, int length, int depth) {
    if (depth == split.length) {
      run(rightLeaf, right, right, from, from + length);
      run(leftLeaf, left, right, from, from + length);
      return;
    }
    run(split[depth], right, right, from, from + length, productScale);
    run(split[depth], left, left, from, from + length, productScale);
    for (int part = length / radix, i = 0; i < radix; i++) {
      convolve(left, right, from + i * part, part, depth + 1);
    }
    run(join[depth], left, left, from, from + length, productScale);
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
  private void run(Call call, long[] a, long[] other, int from, int to, Roots.Scale scale) {
    call.pass.run(roots, a, other, from, to, call.span, scale);
  }
}
