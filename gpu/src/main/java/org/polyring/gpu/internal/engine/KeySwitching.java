package org.polyring.gpu.internal.engine;

import static java.math.BigInteger.ONE;

import java.math.BigInteger;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.polyring.gpu.internal.kernel.Automorphism;
import org.polyring.gpu.internal.kernel.Basis;
import org.polyring.gpu.internal.kernel.KeyProduct;
import org.polyring.gpu.internal.vulkan.Dispatch;
import org.polyring.gpu.internal.vulkan.Span;

/**
 * Hybrid key switching in NTT form: ModUp of each digit, the product with the key in QP, and
 * ModDown. The addends join the product times P, so one division also serves to rescale.
 */
public final class KeySwitching {
  /**
   * A key on the device.
   *
   * @param columns two batches, each with a polynomial for every digit, in the limbs of Q and then P
   * @param t the plaintext modulus that divisions preserve, or 1
   */
  public record Key(
      List<Storage> columns,
      int specialLimbs,
      int limbsPerDigit,
      BigInteger t,
      long galoisElement) {}

  private final Key key;
  private final Storage bodies;
  private final Basis q;
  private final Basis qp;
  private final BigInteger p;

  private KeySwitching(Key key, Basis q) {
    this.key = key;
    this.bodies = key.columns.get(0);
    Basis special =
        bodies.basis.limbs(bodies.basis.limbs() - key.specialLimbs, bodies.basis.limbs());
    this.q = q;
    this.qp = q.join(special);
    this.p = special.modulus();
  }

  /** Takes up to two addends. The outputs have the limbs of x, or fewer to rescale. */
  public static void apply(
      Engine engine, Key key, Storage x, List<Storage> addends, List<Storage> out) {
    var plan = new KeySwitching(key, x.basis);
    Division division = engine.division(plan.qp, out.get(0).basis.limbs(), key.t);
    List<Storage> batches =
        Stream.of(List.of(x), addends, out).flatMap(List::stream).toList();
    long widest = plan.digitsFrom(0) * plan.qp.words();
    engine.forEachSlice(batches, widest, slice -> {
      slice.tables.transform(plan.bodies.basis);
      List<Span> sums = List.of(slice.scratch(plan.qp), slice.scratch(plan.qp));
      plan.multiply(slice, slice.of(x), addends.stream().map(slice::of).toList(), sums);
      for (int c = 0; c < 2; c++) {
        division.apply(slice, sums.get(c), true, slice.of(out.get(c)));
      }
    });
  }

  /** sums = P·addends + the digits of x(X^g) times the key. */
  private void multiply(Slice outer, Span input, List<Span> addends, List<Span> sums) {
    try (Slice slice = outer.nested()) {
      Span x = key.galoisElement == 1
          ? input
          : slice.automorphism(
              Automorphism.OF_EVALUATIONS, key.galoisElement, q, input, slice.scratch(q));
      Span coefficients = slice.inverse(q, x, slice.scratch(q));
      // One turn, unless the key fills several buffers: later turns add to the sums.
      for (int first = 0; first < digitCount(); first += digitsFrom(first)) {
        try (Slice turn = slice.nested()) {
          Span lifted = modUp(turn, coefficients, first);
          Dispatch call = turn.call(new KeyProduct(digitsFrom(first)), qp)
              .passes(digitsFrom(first))
              .table(turn.tables.fields(qp))
              .numbers(firstLimb(first), key.limbsPerDigit, q.limbs(), qp.limbs())
              .numbers(bodies.basis.limbs() - qp.limbs())
              .table(turn.tables.scalar(qp, first > 0 ? ONE : p))
              .rows(x, lifted, bodies.from(first), key.columns.get(1).from(first))
              .rows(sums.get(0), sums.get(1));
          List<Span> start = first > 0 ? sums : addends;
          for (int c = 0; c < 2; c++) {
            // A missing addend has no limbs, so any rows can stand for it.
            call.rows(c < start.size() ? start.get(c) : x)
                .numbers(c >= start.size() ? 0 : first > 0 ? qp.limbs() : q.limbs());
          }
          turn.run(call);
        }
      }
    }
  }

  /** Each digit of a turn in the limbs outside its own group, end to end and in NTT form. */
  private Span modUp(Slice slice, Span coefficients, int first) {
    List<Basis> others = IntStream.range(first, first + digitsFrom(first))
        .mapToObj(i -> qp.limbs(0, firstLimb(i)).join(qp.limbs(firstLimb(i + 1), qp.limbs())))
        .toList();
    Basis all = others.stream().reduce(Basis::join).orElseThrow();
    Span lifted = slice.scratch(all), next = lifted;
    for (int i = 0; i < others.size(); i++) {
      int start = firstLimb(first + i);
      Basis group = q.limbs(start, firstLimb(first + i + 1));
      slice.lift(group, coefficients.skip((long) start * q.degree()), others.get(i), next);
      next = next.skip(others.get(i).words());
    }
    return slice.forward(all, lifted, lifted);
  }

  private int digitCount() {
    return (q.limbs() - 1) / key.limbsPerDigit + 1;
  }

  /** How many digits, from one on, have their rows of the key in one buffer. */
  private int digitsFrom(int first) {
    return Math.min(digitCount() - first, bodies.adjacent(first));
  }

  private int firstLimb(int digit) {
    return Math.min(digit * key.limbsPerDigit, q.limbs());
  }
}
