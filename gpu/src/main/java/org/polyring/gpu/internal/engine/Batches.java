package org.polyring.gpu.internal.engine;

import java.math.BigInteger;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.polyring.gpu.internal.field.Basis;
import org.polyring.gpu.internal.kernel.Automorphism;
import org.polyring.gpu.internal.kernel.Elementwise;
import org.polyring.gpu.internal.kernel.Order;
import org.polyring.gpu.internal.shader.Kernel;
import org.polyring.gpu.internal.vulkan.Limits;
import org.polyring.gpu.internal.vulkan.Purpose;
import org.polyring.gpu.internal.vulkan.Span;

/**
 * Queues operations on a user's batches, a slice at a time. The caller has checked that rings and sizes
 * agree. A result may be an operand.
 */
public final class Batches {
  /** The most scratch that a slice of several polynomials takes at once: plenty to fill a card. */
  private static final long SCRATCH_WORDS = 64 << 20;

  public final Card card;

  public Batches(Card card) {
    this.card = card;
  }

  /** Takes the operands and then the results. */
  public void elementwise(Elementwise op, List<Storage> batches) {
    Basis basis = batches.get(0).basis;
    forEachSlice(
        batches,
        0,
        slice ->
            slice.elementwise(op, basis, batches.stream().map(slice::of).toArray(Span[]::new)));
  }

  public void forward(Storage in, Storage out) {
    forEachSlice(
        List.of(in, out),
        0,
        slice -> slice.forward(in.basis, Input.of(slice.of(in)), Output.of(slice.of(out))));
  }

  public void inverse(Storage in, Storage out) {
    forEachSlice(
        List.of(in, out),
        0,
        slice -> slice.inverse(in.basis, Input.of(slice.of(in)), slice.of(out)));
  }

  /** The ring product a·b in coefficient form, plus each of the addends. */
  public void product(Storage a, Storage b, List<Storage> addends, Storage out) {
    Basis basis = a.basis;
    List<Storage> batches =
        Stream.concat(Stream.of(a, b, out), addends.stream()).toList();
    forEachSlice(batches, basis.words(), slice -> {
      Span x = slice.forward(basis, Input.of(slice.of(a)), Output.of(slice.scratch(basis)));
      Span y = slice.forward(basis, Input.of(slice.of(b)), Output.of(slice.scratch(basis)));
      slice.inverse(basis, Input.product(x, y), addends.isEmpty() ? slice.of(out) : x);
      addends.forEach(
          c -> slice.elementwise(Elementwise.ADD, basis, x, slice.of(c), slice.of(out)));
    });
  }

  public void automorphism(long g, boolean ntt, Storage in, Storage out) {
    Automorphism form = ntt ? Automorphism.OF_EVALUATIONS : Automorphism.OF_COEFFICIENTS;
    Basis basis = in.basis;
    forEachSlice(List.of(in, out), basis.words(), slice -> {
      // The automorphism with g = 1 copies.
      Span source = in != out
          ? slice.of(in)
          : slice.automorphism(form, 1, basis, slice.of(in), slice.scratch(basis));
      slice.automorphism(form, g, basis, source, slice.of(out));
    });
  }

  /** Lifts centred coefficients to the basis of the result. */
  public void extend(boolean ntt, Storage in, Storage out) {
    forEachSlice(
        List.of(in, out),
        in.basis.words(),
        slice -> slice.extend(
            in.basis, slice.of(in), ntt, out.basis, BigInteger.ONE, ntt, slice.of(out)));
  }

  /** Divides by the limbs that the result lacks, as {@link Division} does. */
  public void rescale(BigInteger t, boolean ntt, Storage in, Storage out) {
    Division division = card.division(in.basis, out.basis.limbs(), t);
    card.tables.prepare(in.basis);
    forEachSlice(
        List.of(in, out),
        in.basis.words(),
        slice -> division.apply(slice, slice.of(in), ntt, slice.of(out)));
  }

  /** Up to two addends plus the switch of x(X^g). The outputs have the limbs of x, or fewer to rescale. */
  public void switchKey(Key key, Storage x, List<Storage> addends, List<Storage> out) {
    KeySwitching plan = card.switching(x.basis, key.special(), key.limbsPerDigit());
    Division division = card.division(plan.qp, out.get(0).basis.limbs(), key.t());
    List<Storage> batches =
        Stream.of(List.of(x), addends, out).flatMap(List::stream).toList();
    long widest = Math.max(plan.qp.words(), plan.digitBases().get(0).words());
    forEachSlice(batches, widest, slice -> {
      Span[] moved = addends.stream()
          .map(addend -> beforeAutomorphism(slice, key, addend))
          .toArray(Span[]::new);
      List<Span> sums = List.of(slice.scratch(plan.qp), slice.scratch(plan.qp));
      plan.multiply(slice, key, slice.of(x), plan.narrow(moved), sums);
      for (int c = 0; c < 2; c++) {
        division.apply(slice, sums.get(c), true, slice.of(out.get(c)));
      }
    });
  }

  /** What the key's automorphism takes to the addend. */
  private static Span beforeAutomorphism(Slice slice, Key key, Storage addend) {
    if (key.galoisElement() == 1) {
      return slice.of(addend);
    }
    Basis basis = addend.basis;
    int inverse = Order.inverse(key.galoisElement(), basis.logDegree());
    return slice.automorphism(
        Automorphism.OF_EVALUATIONS, inverse, basis, slice.of(addend), slice.scratch(basis));
  }

  /**
   * Cuts batches so that each slice lies in one buffer of each, fits one dispatch, and has room in
   * a buffer for scratch of so many words a polynomial.
   */
  private void forEachSlice(List<Storage> batches, long scratchWords, Consumer<Slice> work) {
    Limits limits = card.gpu.limits();
    int size = batches.stream().mapToInt(batch -> batch.size).max().orElseThrow();
    long dispatchable =
        limits.groups() / Math.max(1, batches.get(0).basis.degree() / Kernel.THREADS);
    long room = Math.min(SCRATCH_WORDS, limits.bufferWords());
    long most = scratchWords == 0 ? dispatchable : Math.min(dispatchable, room / scratchWords);
    for (int first = 0; first < size; ) {
      int count = (int) Math.min(size - first, Math.max(1, most));
      for (Storage batch : batches) {
        count = Math.min(count, batch.adjacent(first));
      }
      try (var slice = new Slice(card, first, count, Purpose.SECRETS)) {
        work.accept(slice);
      }
      first += count;
    }
  }
}
