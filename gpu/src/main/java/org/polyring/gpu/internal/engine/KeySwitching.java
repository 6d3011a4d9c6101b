package org.polyring.gpu.internal.engine;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.polyring.gpu.internal.field.Basis;
import org.polyring.gpu.internal.kernel.KeyProduct;
import org.polyring.gpu.internal.kernel.Lift;
import org.polyring.gpu.internal.kernel.MixedRadix;
import org.polyring.gpu.internal.kernel.Order;
import org.polyring.gpu.internal.kernel.Reach;
import org.polyring.gpu.internal.kernel.Switched;
import org.polyring.gpu.internal.vulkan.Dispatch;
import org.polyring.gpu.internal.vulkan.Span;

/**
 * Hybrid key switching in NTT form, up to its ModDown: the ModUp of each digit, and the product with a key
 * in QP. The addends join the product, so one {@link Division} also serves to rescale.
 *
 * <p>All digits share each dispatch, unless they or the key fill several buffers. Then they take turns, and
 * each turn adds to the sums of those before.
 */
public final class KeySwitching {
  /** What joins the two sums: so many limbs of none, one or two polynomials, times a factor. */
  public record Addends(List<Span> parts, int limbs, BigInteger factor) {}

  /** Some digits, in the limbs outside their own groups, end to end. */
  private record Turn(Lift lift, Basis limbs) {
    int first() {
      return lift.firstGroup();
    }

    int end() {
      return first() + lift.targets().size();
    }
  }

  public final Basis q;
  public final Basis qp;
  private final BigInteger p;
  private final MixedRadix radix;
  private final List<Turn> turns = new ArrayList<>();

  KeySwitching(Basis q, Basis special, int limbsPerDigit, long bufferWords) {
    this.q = q;
    this.qp = q.join(special);
    this.p = special.modulus();
    this.radix = new MixedRadix(q, Math.min(limbsPerDigit, q.limbs()), BigInteger.ONE);
    int each = (int) Math.max(1, Math.min(radix.groups(), bufferWords / qp.words()));
    for (int first = 0; first < radix.groups(); first += each) {
      List<Basis> targets = IntStream.range(first, Math.min(first + each, radix.groups()))
          .mapToObj(i ->
              qp.limbs(0, radix.firstLimb(i)).join(qp.limbs(radix.firstLimb(i + 1), qp.limbs())))
          .toList();
      turns.add(new Turn(
          new Lift(radix, first, targets, BigInteger.ONE),
          targets.stream().reduce(Basis::join).orElseThrow()));
    }
  }

  /** P. */
  public BigInteger specialModulus() {
    return p;
  }

  /** Polynomials modulo Q, which are to come out of the ModDown as they are. */
  public Addends narrow(Span... parts) {
    return new Addends(List.of(parts), q.limbs(), p);
  }

  /** Polynomials that are already P times what they stand for, modulo QP. */
  public Addends wide(Span... parts) {
    return new Addends(List.of(parts), qp.limbs(), BigInteger.ONE);
  }

  /** The limbs of the digits, for each buffer that they take. */
  public List<Basis> digitBases() {
    return turns.stream().map(Turn::limbs).toList();
  }

  /** The ModUp of x alone, into rows of the {@link #digitBases}. */
  public void decompose(Slice outer, Span x, List<Span> out) {
    try (Slice slice = outer.nested()) {
      Span digits = slice.digits(radix, x, true);
      for (int i = 0; i < turns.size(); i++) {
        Turn turn = turns.get(i);
        slice.forward(turn.limbs, slice.lifted(turn.lift, digits), Output.of(out.get(i)));
      }
    }
  }

  /** As {@link #multiply}, given what {@link #decompose} has made of x. */
  public void multiplyHoisted(
      Slice outer, Key key, Span x, List<Span> digits, Addends addends, List<Span> sums) {
    try (Slice slice = outer.nested()) {
      var product = new Product(slice, key, x, addends, sums);
      for (int i = 0; i < turns.size(); i++) {
        product.add(turns.get(i), digits.get(i), false);
      }
    }
  }

  /** sums = (addends + the digits of x times the key)(X^g). They must lie apart from x and the addends. */
  public void multiply(Slice outer, Key key, Span x, Addends addends, List<Span> sums) {
    try (Slice slice = outer.nested()) {
      Span digits = slice.digits(radix, x, true);
      var product = new Product(slice, key, x, addends, sums);
      for (Turn turn : turns) {
        try (Slice own = slice.nested()) {
          product.add(turn, halfLifted(own, turn, digits), true);
        }
      }
    }
  }

  /** Whether one dispatch takes all digits. */
  private boolean takesOneTurn(Key key) {
    return turns.size() == 1 && key.columns().get(0).adjacent(0) >= radix.groups();
  }

  /** {@link #multiply} for the three polynomials of a·b, which are never stored. The key must {@link Card#fitsOneBuffer fit one buffer}. */
  public void relinearizeProduct(Slice outer, Key key, Span a, Span b, List<Span> sums) {
    try (Slice slice = outer.nested()) {
      Span digits = slice.inverse(q, Input.product(a.from(1), b.from(1)), slice.scratch(q));
      Span lifted = halfLifted(slice, turns.get(0), slice.digits(radix, digits, digits));
      var call = new Call(Switched.PRODUCT, true, 0, radix.groups(), key.galoisElement(), p);
      slice.run(dispatch(slice, call, key, lifted, sums).rows(a, b));
    }
  }

  /** A turn's digits in scratch, lacking only the rows' pass of their transform. */
  private Span halfLifted(Slice slice, Turn turn, Span digits) {
    return slice.pass(
        turn.limbs,
        slice.lifted(turn.lift, digits),
        Reach.beforeRows(q.logDegree()),
        false,
        Output.between(slice.scratch(turn.limbs)));
  }

  /** One {@link KeyProduct}, of the digits from first to below end. */
  private record Call(
      Switched switched, boolean transforms, int first, int end, long g, BigInteger addendFactor) {}

  /** Its dispatch, up to the arguments of what is switched. */
  private Dispatch dispatch(Slice slice, Call call, Key key, Span lifted, List<Span> out) {
    Storage bodies = key.columns().get(0), masks = key.columns().get(1);
    return slice
        .onTiles(kinds -> new KeyProduct(call.switched, call.transforms, kinds), qp)
        .passes(3 * (call.end - call.first))
        .numbers(call.end - call.first, radix.firstLimb(call.first), radix.groupLimbs())
        .numbers(q.limbs(), qp.limbs(), bodies.basis.limbs() - qp.limbs())
        .numbers(Order.inverse(call.g, q.logDegree()))
        .array(slice.tables.scalar(qp, call.addendFactor))
        .rows(lifted, bodies.from(call.first), masks.from(call.first), out.get(0), out.get(1));
  }

  /** The two sums, while turns add to them. */
  private final class Product {
    private final Slice slice;
    private final Key key;
    private final Span x;
    private final List<Span> sums;

    /** Only the last dispatch permutes, which it cannot do in place. */
    private final List<Span> partial;

    private Addends addends;

    Product(Slice slice, Key key, Span x, Addends addends, List<Span> sums) {
      this.slice = slice;
      this.key = key;
      this.x = x;
      this.addends = addends;
      this.sums = sums;
      this.partial = takesOneTurn(key) ? sums : List.of(slice.scratch(qp), slice.scratch(qp));
    }

    void add(Turn turn, Span lifted, boolean transforms) {
      long digitWords = (long) (qp.limbs() - radix.groupLimbs()) * q.degree();
      for (int first = turn.first(); first < turn.end(); ) {
        int end = first + Math.min(turn.end() - first, key.columns().get(0).adjacent(first));
        boolean last = end == radix.groups();
        var call = new Call(
            Switched.PARTS, transforms, first, end, last ? key.galoisElement() : 1, addends.factor);
        Span own = lifted.skip((first - turn.first()) * digitWords);
        slice.run(withOperand(dispatch(slice, call, key, own, last ? sums : partial)));
        addends = wide(partial.get(0), partial.get(1));
        first = end;
      }
    }

    private Dispatch withOperand(Dispatch call) {
      call.rows(x);
      for (int c = 0; c < 2; c++) {
        // A missing addend has no limbs, so any rows can stand for it.
        boolean present = c < addends.parts.size();
        call.rows(present ? addends.parts.get(c) : x).numbers(present ? addends.limbs : 0);
      }
      return call;
    }
  }
}
