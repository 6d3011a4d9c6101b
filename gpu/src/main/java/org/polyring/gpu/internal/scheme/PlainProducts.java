package org.polyring.gpu.internal.scheme;

import java.util.List;
import java.util.stream.IntStream;
import org.polyring.CompactPoly;
import org.polyring.NttPoly;
import org.polyring.Ring;
import org.polyring.gpu.internal.engine.Card;
import org.polyring.gpu.internal.engine.Slice;
import org.polyring.gpu.internal.engine.Storage;
import org.polyring.gpu.internal.field.Basis;
import org.polyring.gpu.internal.kernel.Dot;
import org.polyring.gpu.internal.resident.Regions;
import org.polyring.gpu.internal.vulkan.Dispatch;
import org.polyring.gpu.internal.vulkan.Purpose;
import org.polyring.gpu.internal.vulkan.Region;
import org.polyring.schemes.internal.engine.Body;

/** Sums of ciphertexts times plaintexts, in calls of {@link Dot}. The plaintexts of one call lie together. */
final class PlainProducts {
  private record Monomial(Basis basis, int exponent) {}

  private PlainProducts() {}

  /** x·m. */
  static void multiply(Step step, Basis basis, Parts x, NttPoly m, Parts out) {
    var layout = new Dot.Layout(basis, List.of(basis.degree()));
    dispatch(step, layout, step.plaintext(m).rows().region(), List.of(x), false, out);
  }

  /** x·X^k. Its evaluations are a small table where they repeat, as those of a bootstrap's X^(N/2) do. */
  static void byMonomial(Step step, Ring ring, Basis basis, Parts x, long k, Parts out) {
    int degree = ring.degree(), exponent = Math.floorMod(k, 2 * degree);
    int length = degree / Integer.lowestOneBit(exponent | degree);
    Region evaluations = step.card.tables.cached(new Monomial(basis, exponent), () -> {
      NttPoly monomial = ring.constant(1).multiplyByMonomial(exponent).toNtt();
      int[] order = order(step.card, degree, length);
      return IntStream.range(0, ring.limbCount())
          .mapToObj(monomial::array)
          .flatMapToLong(row -> IntStream.of(order).mapToLong(i -> row[i]))
          .toArray();
    });
    dispatch(step, new Dot.Layout(basis, List.of(length)), evaluations, List.of(x), false, out);
  }

  /** The sum of each ciphertext times its factor. A list of factors must always be used whole. */
  static void dot(Step outer, Basis basis, List<Body> x, List<CompactPoly> factors, Parts out) {
    long fitting = outer.card.gpu.limits().bufferWords() / basis.words();
    int each = (int) Math.min(Dot.TERMS, fitting);
    for (int first = 0; first < x.size(); first += each) {
      int end = Math.min(first + each, x.size());
      try (Step step = outer.nested()) {
        List<CompactPoly> own = factors.subList(first, end);
        var layout =
            new Dot.Layout(basis, own.stream().map(PlainProducts::length).toList());
        Regions plaintexts = step.regions(
            own.get(0),
            Purpose.SECRETS,
            List.of((long) layout.start(own.size())),
            regions -> upload(step.card, own, layout, regions.get(0)));
        List<Parts> terms = x.subList(first, end).stream().map(step::operand).toList();
        dispatch(step, layout, plaintexts.first(), terms, first > 0, out);
      }
    }
  }

  /** The distinct evaluations in a limb. */
  private static int length(CompactPoly factor) {
    return (int) (factor.bytes() / Long.BYTES / factor.ring().limbCount());
  }

  private static void upload(Card card, List<CompactPoly> factors, Dot.Layout layout, Region to) {
    int degree = layout.basis().degree();
    for (int i = 0; i < factors.size(); i++) {
      int[] order = order(card, degree, layout.lengths().get(i));
      card.gpu.upload(Storage.rows(List.of(factors.get(i).toNtt()), order), to, layout.start(i));
    }
  }

  /** Which evaluations the device keeps of a plaintext that has so many distinct ones. */
  private static int[] order(Card card, int degree, int length) {
    return length == degree
        ? card.order(degree)
        : IntStream.range(0, length).map(j -> j * (degree / length)).toArray();
  }

  private static void dispatch(
      Step step, Dot.Layout layout, Region plaintexts, List<Parts> terms, boolean adds, Parts out) {
    Slice slice = step.on(out.size());
    Dispatch call = slice
        .pointwise(new Dot(), layout.basis())
        .passes(2 * terms.size())
        .numbers(terms.size(), adds ? 1 : 0)
        .array(step.card.tables.cached(layout, layout::table))
        .array(plaintexts)
        .rows(out.rows());
    for (int i = 0; i < Dot.TERMS; i++) {
      // Any rows can stand for a missing term.
      call.rows(i < terms.size() ? terms.get(i).rows() : out.rows());
    }
    slice.run(call);
  }
}
