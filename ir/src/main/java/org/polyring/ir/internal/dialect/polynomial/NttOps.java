package org.polyring.ir.internal.dialect.polynomial;

import static java.math.BigInteger.ONE;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.polyring.CoefficientType;
import org.polyring.RingAttr;
import org.polyring.internal.syntax.IntegerLiteral;
import org.polyring.ir.internal.dialect.OpDef;
import org.polyring.ir.internal.dialect.modarith.Residues;
import org.polyring.ir.internal.dialect.polynomial.PolynomialAttributes.Root;
import org.polyring.ir.internal.lower.Bundles;
import org.polyring.ir.internal.lower.Lowering;
import org.polyring.ir.internal.lower.Node;
import org.polyring.ir.internal.model.Cells;
import org.polyring.ir.internal.model.Form;
import org.polyring.ir.internal.model.Op;
import org.polyring.ir.internal.model.PolynomialType;
import org.polyring.ir.internal.model.RankedTensorType;
import org.polyring.ir.internal.model.Types;
import org.polyring.ir.internal.model.ValueType;
import org.polyring.ir.internal.value.EngineSpace;
import org.polyring.ir.internal.value.Roots;
import org.polyring.ir.internal.value.Space;

/**
 * The transforms that a program asks for, in LLVM's spelling (to and from a tensor) and in HEIR's
 * (between the forms of a type).
 *
 * <p>The engine's root is some w, and the program's is w^g. The values of a(x) at the odd powers of
 * w^g are those of a(x^g) at the odd powers of w. So where the engine has the NTT, {@code ntt} is
 * only that substitution and {@code intt} its inverse, and the choice of forms decides when
 * anything is really transformed. Substitutions pass through sums and products and compose, so
 * those of a round trip cancel exactly when the roots undo each other.
 */
final class NttOps {
  private static final String SUBSTITUTE = "substitute";

  /** The exponent g for each limb. */
  private record Substitution(List<Integer> exponents) {}

  /** What decides a transform. HEIR gives its intt the inverse of the root. */
  private record Request(RingAttr ring, @Nullable Root root, boolean rootIsInverse) {}

  /** The forward root for each limb, and for the engine the exponent that gives it. */
  private record Plan(List<BigInteger> roots, List<Integer> exponents) {}

  private NttOps() {}

  static List<OpDef> all() {
    return List.of(
        transform("polynomial.ntt", Form.EVAL), transform("polynomial.intt", Form.COEFF));
  }

  private static OpDef transform(String name, Form target) {
    return new OpDef(name, 1, 1)
        .syntax((p, op) -> {
          p.operand(op);
          ValueType type = p.typeOfOperands(op);
          if (p.in().at("->") || !holdsPolynomials(type)) {
            p.in().expect("->");
            int offset = p.in().offset();
            p.result(op, p.type());
            if (target == Form.COEFF) {
              p.in().source().located(offset, () -> RingOps.polynomials(op, op.resultType()));
            }
          } else {
            p.result(op, inForm(op, type, target));
          }
        })
        .verify(op -> {
          PolynomialType type;
          if (isUpstream(op)) {
            type = op.polynomial(target == Form.EVAL ? op.type(0) : op.resultType());
            RingOps.requireCoefficientForm(op, type);
            verifyTensor(
                op, op.tensor(target == Form.EVAL ? op.resultType() : op.type(0)), type.ring());
          } else {
            type = RingOps.polynomials(op, op.type(0));
            op.require(
                type.form() != target, "is given a value that is in its result's form already");
            op.requireType("its result", op.resultType(), inForm(op, op.type(0), target));
          }
          if (op.has("root")) {
            verifyRoot(op, type.ring());
          }
        })
        .lower((op, b) -> lower(op, b, target));
  }

  private static boolean holdsPolynomials(ValueType type) {
    return Types.element(type) instanceof PolynomialType;
  }

  private static boolean isUpstream(Op op) {
    return !holdsPolynomials(op.type(0)) || !holdsPolynomials(op.resultType());
  }

  private static ValueType inForm(Op op, ValueType type, Form form) {
    return Types.like(type, new PolynomialType(RingOps.polynomials(op, type).ring(), form));
  }

  private static void verifyTensor(Op op, RankedTensorType tensor, RingAttr ring) {
    op.scalars(tensor, CoefficientType.Int.class, "a tensor of integers");
    op.require(
        tensor.encoding().equals(ring.toString()),
        "needs the tensor's encoding to be the ring %s, but found %s",
        ring,
        tensor.encoding().isEmpty() ? "none" : tensor.encoding());
    op.require(ring.polynomialModulus().isPresent(), "needs a ring with a polynomialModulus");
    op.requireType("the tensor's shape", tensor.shape(), List.of(Types.degree(ring)));
  }

  private static Root root(Op op) {
    return op.attribute("root", Root.class, "a #polynomial.primitive_root");
  }

  private static List<BigInteger> values(Root root) {
    if (root.value() instanceof IntegerLiteral literal) {
      return List.of(literal.value().mod(ONE.shiftLeft(literal.width())));
    }
    return ((Residues) root.value()).values();
  }

  /** Checks no more than the dialect does: that the root has the order which it claims. */
  private static void verifyRoot(Op op, RingAttr ring) {
    Root root = root(op);
    if (root.value() instanceof Residues residues) {
      op.requireType("the root's type", residues.type(), ring.coefficientType());
    } else {
      op.require(
          ring.coefficientModulus().isPresent(),
          "has an integer root, which needs a ring with a coefficientModulus");
    }
    op.require(root.order().bitLength() <= Integer.SIZE, "needs a root of degree below 2^32");
    List<BigInteger> moduli = Types.moduli(ring);
    for (int limb = 0; limb < moduli.size(); limb++) {
      op.require(
          Roots.hasOrder(values(root).get(limb), root.order(), moduli.get(limb)),
          "has a root that is no primitive root of unity of degree %s modulo %s",
          root.order(),
          moduli.get(limb));
    }
  }

  private static Node lower(Op op, Lowering b, Form target) {
    if (!isUpstream(op)) {
      return Bundles.map(
          b,
          op.resultType(),
          b.operands(op),
          elements -> transform(op, b, elements.get(0), target));
    }
    if (target == Form.EVAL) {
      return EntryOps.toEntries(op, b, transform(op, b, b.operand(op, 0), target));
    }
    ValueType evaluations = inForm(op, op.resultType(), Form.EVAL);
    return transform(op, b, EntryOps.fromEntries(b, evaluations, b.operand(op, 0)), target);
  }

  private static Node transform(Op op, Lowering b, Node input, Form target) {
    RingAttr ring = op.polynomial(input.type()).ring();
    int degree = Types.degree(ring);
    op.require(
        Roots.isNegacyclic(ring)
            && Integer.bitCount(degree) == 1
            && !b.space(input.type()).isReal(),
        "runs only on integers modulo x**N + 1, where N is a power of two");
    Space evaluations = b.space(new PolynomialType(ring, Form.EVAL));
    Space to = b.space(new PolynomialType(ring, target));
    boolean inverse = target == Form.COEFF;
    var request = new Request(ring, op.has("root") ? root(op) : null, inverse && !isUpstream(op));
    Plan plan = b.shared(request, Plan.class, unused -> plan(op, request, evaluations));
    if (evaluations instanceof EngineSpace) {
      BigInteger order = BigInteger.valueOf(2L * degree);
      List<Integer> exponents = plan.exponents().stream()
          .map(g -> inverse ? BigInteger.valueOf(g).modInverse(order).intValue() : g)
          .toList();
      return substitute(b, input, exponents, to.type());
    }
    op.require(
        !inverse || degree == 1 || to.moduli().stream().allMatch(q -> q.testBit(0)),
        "has no inverse modulo an even number");
    Space from = b.space(input.type());
    return b.step(inverse ? "intt" : "ntt", to.type(), input)
        .detail(plan)
        .emit(call -> to.fromEntries(call.scratch(
            transformEntries(from, from.entries(call.value(0)), plan.roots(), inverse))));
  }

  private static Plan plan(Op op, Request request, Space space) {
    int degree = space.degree();
    Root given = request.root();
    var roots = new BigInteger[space.moduli().size()];
    var exponents = new Integer[roots.length];
    for (int limb = 0; limb < roots.length; limb++) {
      BigInteger q = space.moduli().get(limb);
      BigInteger root =
          given == null ? Roots.standard(q, degree) : values(given).get(limb);
      op.require(
          root.modPow(BigInteger.valueOf(degree), q).equals(q.subtract(ONE)),
          "runs only with a root of order %s, whose power %s is -1",
          2 * degree,
          degree);
      roots[limb] = given != null && request.rootIsInverse() ? root.modInverse(q) : root.mod(q);
      exponents[limb] = space instanceof EngineSpace engine
          ? Roots.logarithm(roots[limb], BigInteger.valueOf(engine.ring().roots()[limb]), degree, q)
          : 1;
    }
    return new Plan(List.of(roots), List.of(exponents));
  }

  private static Cells transformEntries(
      Space space, Cells entries, List<BigInteger> roots, boolean inverse) {
    var values = new BigInteger[entries.size()];
    for (int limb = 0; limb < roots.size(); limb++) {
      int plane = limb;
      Arrays.setAll(values, i -> space.read(entries, plane, i));
      if (inverse) {
        Roots.inverse(values, roots.get(limb), space.moduli().get(limb));
      } else {
        Roots.forward(values, roots.get(limb), space.moduli().get(limb));
      }
      IntStream.range(0, values.length).forEach(i -> entries.setInteger(plane, i, values[i]));
    }
    return entries;
  }

  private static Node substitute(Lowering b, Node input, List<Integer> exponents, ValueType type) {
    if (input.detail() instanceof Substitution earlier) {
      long order = 2L * b.space(type).degree();
      List<Integer> composed = IntStream.range(0, exponents.size())
          .mapToObj(i -> (int) ((long) exponents.get(i) * earlier.exponents().get(i) % order))
          .toList();
      return substitute(b, input.input(0), composed, type);
    }
    if (input.type().equals(type) && exponents.stream().allMatch(g -> g == 1)) {
      return input;
    }
    var space = (EngineSpace) b.space(type);
    return b.step(SUBSTITUTE, type, input)
        .detail(new Substitution(exponents))
        .linear()
        .emit(call -> space.substitute(call.value(0), exponents, call.out()));
  }

  /** Applies a sum or a product. A substitution that all operands share is made after it. */
  static Node pointwise(Lowering b, List<Node> operands, Function<List<Node>, Node> operation) {
    Node first = operands.get(0);
    if (first.detail() instanceof Substitution shared
        && operands.stream().allMatch(operand -> operand.detail().equals(shared))) {
      Node result =
          operation.apply(operands.stream().map(operand -> operand.input(0)).toList());
      return substitute(b, result, shared.exponents(), first.type());
    }
    return operation.apply(operands);
  }
}
