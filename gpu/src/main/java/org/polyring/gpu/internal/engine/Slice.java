package org.polyring.gpu.internal.engine;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.polyring.gpu.internal.field.Arithmetic;
import org.polyring.gpu.internal.field.Basis;
import org.polyring.gpu.internal.kernel.Automorphism;
import org.polyring.gpu.internal.kernel.Digits;
import org.polyring.gpu.internal.kernel.Elementwise;
import org.polyring.gpu.internal.kernel.Lift;
import org.polyring.gpu.internal.kernel.MixedRadix;
import org.polyring.gpu.internal.kernel.Pass;
import org.polyring.gpu.internal.kernel.Reach;
import org.polyring.gpu.internal.kernel.Source;
import org.polyring.gpu.internal.kernel.Tile;
import org.polyring.gpu.internal.shader.Kernel;
import org.polyring.gpu.internal.vulkan.Dispatch;
import org.polyring.gpu.internal.vulkan.Purpose;
import org.polyring.gpu.internal.vulkan.Region;
import org.polyring.gpu.internal.vulkan.Span;

/**
 * As many polynomials as one dispatch takes, and the kernels on them. It owns the scratch that it hands
 * out.
 */
public final class Slice implements AutoCloseable {
  final Tables tables;
  private final Card card;
  private final int first;
  private final int count;
  private final Purpose purpose;
  private final List<Region> scratch = new ArrayList<>();

  Slice(Card card, int first, int count, Purpose purpose) {
    this.card = card;
    this.tables = card.tables;
    this.first = first;
    this.count = count;
    this.purpose = purpose;
  }

  /** This slice of a batch. */
  Span of(Storage batch) {
    return batch.from(first);
  }

  /** The same polynomials, with scratch of their own that can be given back sooner. */
  Slice nested() {
    return new Slice(card, first, count, purpose);
  }

  public Span scratch(Basis basis) {
    Region region = card.gpu.allocate(count * basis.words(), purpose);
    scratch.add(region);
    return new Span(region, 0, (int) basis.words());
  }

  /** The result's rows also hold the entries between the passes. */
  public Span forward(Basis basis, Input in, Output out) {
    if (Reach.beforeRows(basis.logDegree()) == Reach.NONE) {
      return pass(basis, in, Reach.ROWS, false, out);
    }
    pass(basis, in, Reach.COLUMNS, false, Output.between(out.rows()));
    return pass(basis, Input.between(out.rows()), Reach.ROWS, false, out);
  }

  public Span inverse(Basis basis, Input in, Span out) {
    if (Reach.beforeRows(basis.logDegree()) == Reach.NONE) {
      return pass(basis, in, Reach.ROWS, true, Output.of(out));
    }
    pass(basis, in, Reach.ROWS, true, Output.between(out));
    return pass(basis, Input.between(out), Reach.COLUMNS, true, Output.of(out));
  }

  /** From an input of coefficients to an output in either form. */
  Span deliver(Basis basis, Input in, boolean ntt, Output out) {
    return ntt ? forward(basis, in, out) : pass(basis, in, Reach.NONE, false, out);
  }

  Span pass(Basis basis, Input in, Reach reach, boolean inverse, Output out) {
    Dispatch call =
        onTiles(kinds -> new Pass(in.source(), reach, inverse, out.sink(), kinds), basis);
    in.arguments().accept(call);
    out.arguments().accept(call.rows(out.rows()));
    run(call);
    return out.rows();
  }

  /** The digits of coefficients. The result may be the operand. */
  public Span digits(MixedRadix radix, Span coefficients, Span out) {
    Basis basis = radix.basis();
    run(pointwise(new Digits(), basis, radix.groups())
        .passes(radix.groupLimbs())
        .array(tables.cached(radix, radix::table))
        .numbers(radix.groupLimbs(), basis.limbs())
        .rows(coefficients, out));
    return out;
  }

  /** The digits of a polynomial in either form, in scratch. */
  Span digits(MixedRadix radix, Span x, boolean ntt) {
    Span out = scratch(radix.basis());
    return digits(radix, ntt ? inverse(radix.basis(), Input.of(x), out) : x, out);
  }

  Input lifted(Lift lift, Span digits) {
    boolean wide = lift.digits().basis().hasWidePrime();
    return new Input(
        wide ? Source.WIDE_LIFT : Source.LIFT, call -> call.passes(lift.digits().groupLimbs())
            .array(tables.cached(lift, () -> lift.table(card.arithmetic)))
            .numbers(lift.recordWords())
            .rows(digits));
  }

  /** The centred x, times a number, in another basis. The result may be the operand. */
  public Span extend(
      Basis from, Span x, boolean xIsNtt, Basis to, BigInteger factor, boolean ntt, Span out) {
    try (Slice own = nested()) {
      var lift = new Lift(MixedRadix.of(from), 0, List.of(to), factor);
      return deliver(to, lifted(lift, own.digits(lift.digits(), x, xIsNtt)), ntt, Output.of(out));
    }
  }

  /** Takes the operands and then the results. */
  void elementwise(Elementwise op, Basis basis, Span... rows) {
    run(pointwise(op, basis).rows(rows));
  }

  /** The result must not be the operand. */
  Span automorphism(Automorphism form, long g, Basis basis, Span in, Span out) {
    run(pointwise(form, basis).numbers(form.argument(g, basis.logDegree())).rows(in, out));
    return out;
  }

  /** A call of a {@link Pointwise} kernel on each limb, with its first two arguments. */
  public Dispatch pointwise(Kernel kernel, Basis basis) {
    return pointwise(kernel, basis, basis.limbs());
  }

  private Dispatch pointwise(Kernel kernel, Basis basis, int groupsDown) {
    int words = count << basis.logDegree(), groups = (words - 1) / Kernel.THREADS + 1;
    return new Dispatch(kernel, basis.logDegree(), groups, groupsDown, (long) words * groupsDown)
        .numbers(count)
        .array(tables.fields(basis));
  }

  /** A call of a kernel on each {@link Tile} of each limb, with the arguments of its {@link Twiddles}. */
  Dispatch onTiles(Function<List<Arithmetic>, Kernel> kernel, Basis basis) {
    Tables.Transform constants = tables.transform(basis);
    int tiles = count * Tile.count(basis.logDegree());
    return new Dispatch(
            kernel.apply(constants.kinds()),
            basis.logDegree(),
            tiles,
            basis.limbs(),
            count * basis.words())
        .array(constants.directory())
        .array(constants.twiddles());
  }

  public void run(Dispatch call) {
    card.gpu.dispatch(call);
  }

  @Override
  public void close() {
    scratch.forEach(Region::close);
  }
}
