package org.polyring.gpu.internal.engine;

import java.math.BigInteger;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.polyring.gpu.internal.kernel.Automorphism;
import org.polyring.gpu.internal.kernel.Basis;
import org.polyring.gpu.internal.kernel.Elementwise;
import org.polyring.gpu.internal.shader.Shader;
import org.polyring.gpu.internal.shader.U64.Multiplier;
import org.polyring.gpu.internal.vulkan.Gpu;
import org.polyring.gpu.internal.vulkan.Span;

/**
 * Queues operations on batches, a slice at a time. The caller has checked that rings and sizes agree.
 * A result may be an operand.
 */
public final class Engine {
  /** The most scratch that a slice of several polynomials takes at once: plenty to fill a card. */
  private static final long SCRATCH_WORDS = 64 << 20;

  private final Gpu gpu;
  private final Multiplier multiplier;
  private final Tables tables;
  private final Map<List<Object>, Division> divisions = new HashMap<>();

  Engine(Gpu gpu, Multiplier multiplier) {
    this.gpu = gpu;
    this.multiplier = multiplier;
    this.tables = new Tables(gpu);
  }

  public Multiplier multiplier() {
    return multiplier;
  }

  /** Polynomials with any contents. */
  public Storage allocate(Basis basis, int size) {
    return new Storage(gpu, basis, size);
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

  /** On a word ring, the modulus is compiled into the kernel. */
  public void transform(boolean inverse, Storage in, Storage out) {
    long fixed = in.basis.limbs() == 1 ? in.basis.primes().get(0).q() : 0;
    forEachSlice(
        List.of(in, out),
        0,
        slice -> slice.transform(in.basis, inverse, fixed, slice.of(in), slice.of(out)));
  }

  /** The ring product a·b in coefficient form, plus each of the addends. */
  public void product(Storage a, Storage b, List<Storage> addends, Storage out) {
    Basis basis = a.basis;
    List<Storage> batches =
        Stream.concat(Stream.of(a, b, out), addends.stream()).toList();
    forEachSlice(batches, basis.words(), slice -> {
      Span x = slice.forward(basis, slice.of(a), slice.scratch(basis));
      Span y = slice.forward(basis, slice.of(b), slice.scratch(basis));
      slice.elementwise(Elementwise.MULTIPLY, basis, x, y, x);
      slice.inverse(basis, x, addends.isEmpty() ? slice.of(out) : x);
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
    forEachSlice(List.of(in, out), in.basis.words(), slice -> {
      Span x = ntt ? slice.inverse(in.basis, slice.of(in), slice.scratch(in.basis)) : slice.of(in);
      slice.lift(in.basis, x, out.basis, slice.of(out));
      if (ntt) {
        slice.forward(out.basis, slice.of(out), slice.of(out));
      }
    });
  }

  /** Divides by the limbs that the result lacks, as {@link Division} does. */
  public void rescale(BigInteger t, boolean ntt, Storage in, Storage out) {
    Division division = division(in.basis, out.basis.limbs(), t);
    forEachSlice(
        List.of(in, out),
        in.basis.words(),
        slice -> division.apply(slice, slice.of(in), ntt, slice.of(out)));
  }

  /** A division inverts wide integers on the host, so each is made once. */
  Division division(Basis whole, int keptLimbs, BigInteger t) {
    return divisions.computeIfAbsent(
        List.of(whole, keptLimbs, t), unused -> new Division(whole, keptLimbs, t));
  }

  /**
   * Cuts batches so that each slice lies in one buffer of each, fits one dispatch, and has room in
   * a buffer for scratch of so many words a polynomial.
   */
  void forEachSlice(List<Storage> batches, long scratchWords, Consumer<Slice> work) {
    int size = batches.stream().mapToInt(batch -> batch.size).max().orElseThrow();
    long dispatchable =
        (long) gpu.limits().groups() * Shader.THREADS / batches.get(0).basis.degree();
    long room = Math.min(SCRATCH_WORDS, gpu.limits().bufferWords());
    long most = scratchWords == 0 ? dispatchable : Math.min(dispatchable, room / scratchWords);
    for (int first = 0; first < size; ) {
      int count = (int) Math.min(size - first, Math.max(1, most));
      for (Storage batch : batches) {
        count = Math.min(count, batch.adjacent(first));
      }
      try (var slice = new Slice(gpu, tables, multiplier, first, count)) {
        work.accept(slice);
      }
      first += count;
    }
  }
}
