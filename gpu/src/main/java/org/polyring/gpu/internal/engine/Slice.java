package org.polyring.gpu.internal.engine;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.polyring.gpu.internal.kernel.Automorphism;
import org.polyring.gpu.internal.kernel.Basis;
import org.polyring.gpu.internal.kernel.Elementwise;
import org.polyring.gpu.internal.kernel.Kernel;
import org.polyring.gpu.internal.kernel.Lift;
import org.polyring.gpu.internal.kernel.Pass;
import org.polyring.gpu.internal.shader.U64.Multiplier;
import org.polyring.gpu.internal.vulkan.Dispatch;
import org.polyring.gpu.internal.vulkan.Gpu;
import org.polyring.gpu.internal.vulkan.Region;
import org.polyring.gpu.internal.vulkan.Span;

/**
 * As many polynomials of a batch as one dispatch takes, and the kernels on them. It owns the scratch
 * that it hands out.
 */
final class Slice implements AutoCloseable {
  final Tables tables;
  private final Gpu gpu;
  private final Multiplier multiplier;
  private final int first;
  private final int count;
  private final List<Region> scratch = new ArrayList<>();

  Slice(Gpu gpu, Tables tables, Multiplier multiplier, int first, int count) {
    this.gpu = gpu;
    this.tables = tables;
    this.multiplier = multiplier;
    this.first = first;
    this.count = count;
  }

  /** This slice of a batch. */
  Span of(Storage batch) {
    return batch.from(first);
  }

  /** The same polynomials, with scratch of their own that can be given back sooner. */
  Slice nested() {
    return new Slice(gpu, tables, multiplier, first, count);
  }

  Span scratch(Basis basis) {
    Region region = gpu.allocate(count * basis.words());
    scratch.add(region);
    return new Span(region, 0, (int) basis.words());
  }

  Span forward(Basis basis, Span in, Span out) {
    return transform(basis, false, 0, in, out);
  }

  Span inverse(Basis basis, Span in, Span out) {
    return transform(basis, true, 0, in, out);
  }

  Span transform(Basis basis, boolean inverse, long fixedModulus, Span in, Span out) {
    Tables.Transform constants = tables.transform(basis);
    Span source = in;
    for (Pass pass : Pass.of(basis.logDegree(), inverse, fixedModulus)) {
      run(call(pass, basis)
          .table(constants.directory())
          .table(constants.twiddles())
          .rows(source, out));
      source = out;
    }
    return out;
  }

  /** Takes the operands and then the results. */
  void elementwise(Elementwise op, Basis basis, Span... rows) {
    run(call(op, basis).table(tables.fields(basis)).rows(rows));
  }

  /** a·k + b. */
  void scaleAdd(Basis basis, Span a, BigInteger k, Span b, Span out) {
    run(call(Elementwise.SCALE_ADD, basis)
        .table(tables.fields(basis))
        .table(tables.scalar(basis, k))
        .rows(a, b, out));
  }

  /** The result must not be the operand. */
  Span automorphism(Automorphism form, long g, Basis basis, Span in, Span out) {
    run(call(form, basis)
        .table(tables.fields(basis))
        .numbers(form.argument(g, basis.degree()))
        .rows(in, out));
    return out;
  }

  /** after·[before·x], as {@link Lift} has it. */
  void lift(Basis from, BigInteger before, Span x, Basis to, BigInteger after, Span out) {
    run(new Dispatch(new Lift(from.limbs()), from.logDegree(), count, 1)
        .passes(from.limbs() * to.limbs())
        .table(tables.lift(from, before, to, after))
        .numbers(to.limbs())
        .rows(x, out));
  }

  /** The centred x in another basis. */
  void lift(Basis from, Span x, Basis to, Span out) {
    lift(from, BigInteger.ONE, x, to, BigInteger.ONE, out);
  }

  /** A call of a kernel on each limb of this slice. */
  Dispatch call(Kernel kernel, Basis basis) {
    return new Dispatch(kernel, basis.logDegree(), count, basis.limbs());
  }

  void run(Dispatch call) {
    gpu.dispatch(call, multiplier);
  }

  @Override
  public void close() {
    scratch.forEach(Region::close);
  }
}
