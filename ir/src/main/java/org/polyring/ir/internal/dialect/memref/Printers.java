package org.polyring.ir.internal.dialect.memref;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.polyring.CoefficientType;
import org.polyring.ir.internal.lower.Lowering;
import org.polyring.ir.internal.model.Cells;
import org.polyring.ir.internal.model.MemRefType;
import org.polyring.ir.internal.model.Op;
import org.polyring.ir.internal.model.ScalarType;
import org.polyring.ir.internal.run.Kernel;
import org.polyring.ir.internal.value.Memory;

/** The functions of MLIR's runner that print a memref. */
public final class Printers {
  private static final Map<String, CoefficientType> PRINTERS = Map.of(
      "printMemrefI32", CoefficientType.integer(32), "printMemrefI64", CoefficientType.integer(64));

  private Printers() {}

  /** Lowers a call of a function that has no body, which must be one of the runner's printers. */
  public static void lower(Op op, String callee, Lowering b) {
    op.require(
        op.results().isEmpty()
            && op.operands().size() == 1
            && op.type(0) instanceof MemRefType memref
            && memref.element() instanceof ScalarType element
            && element.kind().equals(PRINTERS.get(callee)),
        "cannot run @%s: it has no body, and only @printMemrefI32(memref<*xi32>) and"
            + " @printMemrefI64(memref<*xi64>) are built in",
        callee);
    b.step("print", null, b.operands(op)).effect().emit(call -> {
      call.print(format((Memory) call.value(0)));
      return Kernel.NOTHING;
    });
  }

  /** Lays a memref out as MLIR's runner does. Java has no address to show, so it is 0x0. */
  private static String format(Memory memory) {
    List<Integer> shape = memory.shape();
    var text = new StringBuilder(
        "Unranked Memref base@ = 0x0 rank = %s offset = %s sizes = %s strides = %s data = \n"
            .formatted(
                shape.size(),
                memory.offset(),
                shape,
                IntStream.range(0, shape.size()).mapToObj(memory::stride).toList()));
    append(text, memory.read(), shape.isEmpty() ? List.of(1) : shape, 0, 0);
    return text.append('\n').toString();
  }

  private static void append(
      StringBuilder text, Cells cells, List<Integer> shape, int axis, int ordinal) {
    if (axis == shape.size()) {
      text.append(cells.words(0)[ordinal]);
      return;
    }
    String separator = (axis + 1 < shape.size() ? ", \n" : ", ") + " ".repeat(axis + 1);
    text.append('[');
    for (int i = 0; i < shape.get(axis); i++) {
      append(
          text.append(i == 0 ? "" : separator),
          cells,
          shape,
          axis + 1,
          ordinal * shape.get(axis) + i);
    }
    text.append(']');
  }
}
