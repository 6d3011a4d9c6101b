package org.polyring.ir.internal.dialect.tensor;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.polyring.internal.syntax.Lexer.Kind;
import org.polyring.ir.internal.model.Attributes.Longs;
import org.polyring.ir.internal.model.Op;
import org.polyring.ir.internal.model.RankedTensorType;
import org.polyring.ir.internal.model.Strided;
import org.polyring.ir.internal.model.Types;
import org.polyring.ir.internal.run.Call;
import org.polyring.ir.internal.syntax.OpParser;
import org.polyring.ir.internal.value.Memory;

/**
 * The offsets, sizes and strides by which an op cuts a part from a tensor or a memref. Any of them
 * may be an operand.
 */
public final class Window {
  private static final String OFFSETS = "static_offsets";
  private static final String SIZES = "static_sizes";
  private static final String STRIDES = "static_strides";
  private static final List<String> LISTS = List.of(OFFSETS, SIZES, STRIDES);

  private final Op op;
  private final int firstOperand;

  /** The axes of the whole that the part has too. It may leave out those of size one. */
  private final List<Integer> kept = new ArrayList<>();

  /**
   * Checks an op's lists against the shapes of the whole and the part.
   *
   * @param firstOperand where the operands of the lists start
   */
  public Window(Op op, int firstOperand, List<Integer> whole, List<Integer> part) {
    this.op = op;
    this.firstOperand = firstOperand;
    int next = firstOperand;
    for (String name : LISTS) {
      op.require(
          op.longs(name).size() == whole.size(),
          "needs %s offsets, sizes and strides",
          whole.size());
      for (long entry : op.longs(name)) {
        if (entry == Strided.DYNAMIC) {
          op.requireType("each index", op.type(next++), Types.INDEX);
        } else {
          op.require(entry >= 0 || name.equals(STRIDES), "has a negative offset or size");
        }
      }
    }
    op.require(next == op.operands().size(), "has operands that its lists do not use");
    List<Long> sizes = op.longs(SIZES).stream().map(size -> Math.max(size, -1)).toList();
    boolean fits = true;
    for (int axis = 0; axis < sizes.size(); axis++) {
      if (kept.size() < part.size() && part.get(kept.size()).longValue() == sizes.get(axis)) {
        kept.add(axis);
      } else {
        fits &= sizes.get(axis) == 1;
      }
    }
    op.require(
        fits && kept.size() == part.size(),
        "has sizes %s, which are not %s",
        spell(sizes),
        spell(part));
  }

  private static List<String> spell(List<? extends Number> sizes) {
    return sizes.stream()
        .map(size -> size.longValue() < 0 ? "?" : size.toString())
        .toList();
  }

  /** Reads {@code %whole[offsets] [sizes] [strides] :}. */
  public static void parse(OpParser p, Op op) {
    p.operand(op);
    int first = op.operands().size();
    LISTS.forEach(name -> parseMixed(p, op, name));
    p.checkFrom(op, first, Types.INDEX);
    p.colon(op);
  }

  /** Reads a list of integers and operands, such as {@code [0, %i]}, into an attribute. */
  static void parseMixed(OpParser p, Op op, String name) {
    var entries = new ArrayList<Long>();
    p.in().expect("[");
    p.in().list("]", () -> {
      if (p.in().at(Kind.VALUE)) {
        p.operand(op);
        entries.add(Strided.DYNAMIC);
      } else {
        entries.add(p.attributes().word());
      }
    });
    p.set(op, name, new Longs(entries));
  }

  /** Checks the layout in the part's type. The stride of an axis of size one means nothing. */
  public void verifyLayout(Strided whole, Strided part) {
    Strided all = whole.window(op.longs(OFFSETS), op.longs(STRIDES));
    var due = new Strided(kept.stream().map(all.strides()::get).toList(), all.offset());
    op.require(
        due.offset() == part.offset()
            && IntStream.range(0, kept.size())
                .allMatch(i -> op.longs(SIZES).get(kept.get(i)) == 1
                    || due.strides().get(i).equals(part.strides().get(i))),
        "needs its result to have the layout %s",
        due);
  }

  /** Returns the part as a view of the whole, or refuses one that reaches outside. */
  public Memory of(Memory whole, Call call) {
    int rank = whole.shape().size();
    long[] given = LISTS.stream()
        .flatMap(name -> op.longs(name).stream())
        .mapToLong(x -> x)
        .toArray();
    for (int i = 0, next = firstOperand; i < given.length; i++) {
      given[i] = given[i] == Strided.DYNAMIC ? call.word(next++) : given[i];
    }
    long[] sizes = Arrays.copyOfRange(given, rank, 2 * rank);
    op.require(
        Arrays.stream(sizes).allMatch(size -> size >= 0 && size == (int) size),
        "has a size that is negative or past 2^31");
    boolean empty = Arrays.stream(sizes).anyMatch(size -> size == 0);
    int first = whole.offset();
    int[] strides = new int[rank];
    for (int axis = 0; axis < rank && !empty; axis++) {
      long offset = given[axis];
      long stride = sizes[axis] == 1 ? 1 : given[2 * rank + axis];
      long last = offset + stride * (sizes[axis] - 1);
      int extent = whole.shape().get(axis);
      op.require(
          stride == (int) stride && Math.min(offset, last) >= 0 && Math.max(offset, last) < extent,
          "reaches outside [0, %s) on axis %s",
          extent,
          axis);
      first += (int) offset * whole.stride(axis);
      strides[axis] = (int) stride * whole.stride(axis);
    }
    List<Integer> shape = kept.stream().map(axis -> (int) sizes[axis]).toList();
    // A stride of zero repeats an element, so a part may be larger than its whole.
    RankedTensorType.check(shape, whole.cells().element());
    return new Memory(
        shape,
        whole.cells(),
        first,
        kept.stream().mapToInt(axis -> strides[axis]).toArray());
  }
}
