package org.polyring.ir.internal.lower;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.polyring.IntPolynomial;
import org.polyring.ir.internal.model.Cells;
import org.polyring.ir.internal.model.DynamicTensorType;
import org.polyring.ir.internal.model.Op;
import org.polyring.ir.internal.model.PolynomialType;
import org.polyring.ir.internal.model.RankedTensorType;
import org.polyring.ir.internal.model.Types;
import org.polyring.ir.internal.model.ValueType;
import org.polyring.ir.internal.run.Call;
import org.polyring.ir.internal.run.Kernel;
import org.polyring.ir.internal.value.Space;

/**
 * Lowers tensors of objects, such as polynomials. A small one, such as a ciphertext, is taken apart while compiling,
 * so that each element gets its own form and buffer. A large one is walked at run time.
 */
public final class Bundles {
  private static final int SMALL = 64;
  private static final int ALWAYS_SMALL = 4;
  private static final String PACK = "pack";

  private Bundles() {}

  /** Returns the zero of a tensor's elements. Only numbers and polynomials have one. */
  public static Node zero(Lowering b, ValueType element) {
    if (element instanceof PolynomialType) {
      Space space = b.space(element);
      return b.step("literal", element).emit(call -> space.fromLiteral(IntPolynomial.parse("0")));
    }
    return b.step("undefined", element).emit(call -> Cells.UNDEFINED);
  }

  /** Applies {@code body} to objects, or to the elements of tensors of them. */
  public static Node map(
      Lowering b, ValueType result, List<Node> operands, Function<List<Node>, Node> body) {
    if (!(result instanceof RankedTensorType tensor)) {
      return body.apply(operands);
    }
    if (isSmall(b, tensor)) {
      var elements = new ArrayList<Node>();
      for (int i = 0; i < tensor.size(); i++) {
        int at = i;
        elements.add(body.apply(operands.stream().map(x -> element(b, x, at)).toList()));
      }
      return pack(b, tensor, elements);
    }
    Scope each = b.inScope(false, () -> {
      List<Node> elements = operands.stream()
          .map(x -> b.parameter(Types.element(x.type()), new Dependence(x.isSecret(), true)))
          .toList();
      return List.of(body.apply(elements));
    });
    int count = operands.size();
    return b.step("map", tensor, operands)
        .regions(List.of(each))
        .retaining()
        .emit(call -> Cells.ofElements(tensor.element(), tensor.size(), i -> call.run(
                0, IntStream.range(0, count).mapToObj(k -> call.cells(k).get(i)).toArray())[0]));
  }

  /**
   * Lowers an op that only moves elements about. With small tensors of objects and known
   * indices, its kernel runs right now, on nodes in place of objects, and no step is left.
   */
  public static Node rearrange(Lowering b, Op op, Kernel kernel) {
    return rearrange(b, op, b.step(op).partial(), kernel);
  }

  /** As {@link #rearrange}, for a kernel that writes to {@link Cells#forUpdate} of an input. */
  public static Node update(Lowering b, Op op, Kernel kernel) {
    return rearrange(b, op, b.step(op).partial().takingOver(), kernel);
  }

  /** As {@link #rearrange}, with the step to emit if one is left. */
  public static Node rearrange(Lowering b, Op op, Emitter step, Kernel kernel) {
    if (!holdsObjects(op.resultType())) {
      return step.emit(kernel);
    }
    List<Node> operands = b.operands(op);
    if (isSmall(b, op.resultType())
        && operands.stream()
            .allMatch(x -> holdsObjects(x.type()) ? isSmall(b, x.type()) : x.known() != null)) {
      Object[] inputs = operands.stream().map(x -> symbolic(b, x)).toArray();
      try {
        Object moved = kernel.run(new Call(inputs));
        return moved instanceof Cells cells
            ? pack(
                b,
                op.resultType(),
                IntStream.range(0, cells.size())
                    .mapToObj(i -> (Node) cells.get(i))
                    .toList())
            : (Node) moved;
      } catch (IllegalArgumentException e) {
        // An index is out of bounds. That is a fault only if the step below ever runs.
      }
    }
    return step.retaining().emit(kernel);
  }

  public static boolean holdsObjects(ValueType type) {
    return !Types.isNumeric(type instanceof DynamicTensorType open ? open.element() : type);
  }

  private static boolean isSmall(Lowering b, ValueType type) {
    int size = Types.size(type);
    return !(type instanceof DynamicTensorType)
        && (size <= ALWAYS_SMALL || (size <= SMALL && b.mayExpand(size)));
  }

  private static Object symbolic(Lowering b, Node node) {
    if (node.type() instanceof RankedTensorType tensor) {
      return Cells.ofElements(tensor.element(), tensor.size(), i -> element(b, node, i));
    }
    return holdsObjects(node.type()) ? node : requireNonNull(node.known());
  }

  private static Node element(Lowering b, Node tensor, int i) {
    return tensor.is(PACK)
        ? tensor.input(i)
        : b.step("element", Types.element(tensor.type()), tensor)
            .detail(i)
            .retaining()
            .emit(call -> call.cells(0).get(i));
  }

  private static Node pack(Lowering b, ValueType type, List<Node> elements) {
    return b.step(PACK, type, elements)
        .retaining()
        .emit(call -> Cells.ofElements(Types.element(type), Types.size(type), call::value));
  }
}
