package org.polyring.ir.internal.dialect.polynomial;

import static org.polyring.ir.internal.model.OpKind.ANY;

import java.util.List;
import org.polyring.CoefficientType.Rns;
import org.polyring.Poly;
import org.polyring.Ring;
import org.polyring.ir.internal.dialect.OpDef;
import org.polyring.ir.internal.dialect.rns.RnsOps;
import org.polyring.ir.internal.lower.Bundles;
import org.polyring.ir.internal.lower.Emitter;
import org.polyring.ir.internal.lower.Lowering;
import org.polyring.ir.internal.lower.Node;
import org.polyring.ir.internal.model.Cells;
import org.polyring.ir.internal.model.Form;
import org.polyring.ir.internal.model.Op;
import org.polyring.ir.internal.model.PolynomialType;
import org.polyring.ir.internal.model.Region;
import org.polyring.ir.internal.model.Types;
import org.polyring.ir.internal.model.ValueType;
import org.polyring.ir.internal.syntax.OpParser;
import org.polyring.ir.internal.value.Basis;
import org.polyring.ir.internal.value.EngineSpace;
import org.polyring.ir.internal.value.Space;
import org.polyring.rns.BasisExtension;

/** The polynomial dialect's ops that carry a polynomial into another ring. */
final class ConversionOps {
  private static final String APPLY = "polynomial.apply_coefficientwise";
  private static final String YIELD = "polynomial.yield";

  private record Extension(Ring from, Ring to) {}

  private ConversionOps() {}

  static List<OpDef> all() {
    return List.of(modSwitch(), extractSlice(), apply(), yields());
  }

  private static void requireSameFormAndModulus(Op op) {
    PolynomialType from = RingOps.polynomials(op, op.type(0));
    PolynomialType to = RingOps.polynomials(op, op.resultType());
    op.requireSameShape();
    op.require(from.form() == to.form(), "cannot change the form");
    op.require(
        from.ring().polynomialModulus().equals(to.ring().polynomialModulus()),
        "cannot change the polynomialModulus");
  }

  private static OpDef modSwitch() {
    return new OpDef("polynomial.mod_switch", 1, 1)
        .syntax(OpParser.conversion("to"))
        .verify(ConversionOps::requireSameFormAndModulus)
        .lower((op, b) -> {
          Space from = b.space(Types.element(op.type(0)));
          Space to = b.space(Types.element(op.resultType()));
          RingOps.requireCoefficientForm(op, from.type());
          op.require(!from.isReal() && !to.isReal(), "runs only on integer coefficients");
          return Bundles.map(
              b,
              op.resultType(),
              b.operands(op),
              elements -> recenter(b, elements.get(0), from, to));
        });
  }

  /** Takes each entry's centred integer, and reduces it in another ring. */
  private static Node recenter(Lowering b, Node input, Space from, Space to) {
    if (canExtend(from, to)) {
      var rings = new Extension(((EngineSpace) from).ring(), ((EngineSpace) to).ring());
      BasisExtension plan =
          b.shared(rings, BasisExtension.class, key -> BasisExtension.of(key.from(), key.to()));
      return b.step("extend-basis", to.type(), input)
          .buffered()
          .emit(call -> plan.apply((Poly) call.value(0), (Poly) call.out()));
    }
    var source = new Basis(from.moduli());
    var target = new Basis(to.moduli());
    boolean single = from.moduli().size() == 1;
    return b.step("recenter", to.type(), input).emit(call -> {
      Cells entries = call.scratch(from.entries(call.value(0)));
      Cells result = call.scratch(Cells.zeros(Types.coefficient(to.type()), entries.size()));
      for (int i = 0; i < entries.size(); i++) {
        target.spread(
            single
                ? Basis.centered(from.read(entries, 0, i).mod(source.product()), source.product())
                : source.centered(entries, i),
            result,
            i);
      }
      return to.fromEntries(result);
    });
  }

  private static boolean canExtend(Space from, Space to) {
    return from instanceof EngineSpace source
        && to instanceof EngineSpace target
        && source.hasWordLimbs()
        && target.hasWordLimbs()
        && from.type().form() == Form.COEFF
        && to.type().form() == Form.COEFF
        && from.type().ring().polynomialModulus().equals(to.type().ring().polynomialModulus())
        && from.moduli().stream().allMatch(q -> q.testBit(0));
  }

  private static OpDef extractSlice() {
    return new OpDef("polynomial.extract_slice", 1, 1)
        .syntax(OpParser.conversion("->"))
        .verify(op -> {
          ValueType whole = Types.coefficient(RingOps.polynomials(op, op.type(0)));
          Rns slice = RnsOps.slice(op, op.scalars(whole, Rns.class, "RNS coefficients"));
          requireSameFormAndModulus(op);
          op.requireType(
              "its result's coefficients",
              RingOps.polynomials(op, op.resultType()).ring().coefficientType(),
              slice);
        })
        .lower((op, b) -> Bundles.map(
            b,
            op.resultType(),
            b.operands(op),
            elements -> slice(
                b,
                elements.get(0),
                op.integer("start").intValue(),
                Types.element(op.resultType()))));
  }

  private static Node slice(Lowering b, Node input, int start, ValueType type) {
    Space from = b.space(input.type());
    Space to = b.space(type);
    Emitter step = b.step("slice", type, input).detail(start);
    if (from instanceof EngineSpace whole && to instanceof EngineSpace && whole.hasWordLimbs()) {

      return (whole.ring().hasNtt() ? step.linear() : step.buffered())
          .emit(call -> EngineSpace.slice(call.value(0), start, call.out()));
    }
    return step.emit(call -> to.fromEntries(call.scratch(RnsOps.limbs(
        call.scratch(from.entries(call.value(0))), start, Types.coefficient(to.type())))));
  }

  private static OpDef apply() {
    return new OpDef(APPLY, 1, 1)
        .regions(1, YIELD)
        .syntax((p, op) -> {
          p.in().expect("(");
          p.operand(op);
          p.typeOfOperands(op);
          p.in().expect(")");
          if (p.in().accept("attributes") || p.atDictionaryBeforeRegion()) {
            p.dictionary(op);
          }
          p.region(op, List.of());
          p.dictionary(op);
          p.in().expect("->");
          p.result(op, p.type());
          p.dictionary(op);
        })
        .verify(op -> {
          op.requireType(
              "its body's arguments",
              op.region(0).argumentTypes(),
              List.of(Types.coefficient(op.polynomial(op.type(0))), Types.INDEX));
          op.requireYields(List.of(Types.coefficient(op.polynomial(op.resultType()))));
        })
        .flow((op, operand) ->
            List.of(op.region(0).arguments().get(0), op.results().get(0)))
        .lower(ConversionOps::lowerApply);
  }

  private static Node lowerApply(Op op, Lowering b) {
    Space from = b.space(op.type(0));
    Space to = b.space(op.resultType());
    if (onlyConvertsBasis(op.region(0)) && canExtend(from, to)) {
      return recenter(b, b.operand(op, 0), from, to);
    }
    ValueType coefficient = Types.coefficient(to.type());
    return b.step(op).regions(List.of(b.region(op.region(0)))).emit(call -> {
      Cells entries = call.scratch(from.entries(call.value(0)));
      Cells result = call.scratch(Cells.zeros(coefficient, entries.size()));
      Cells entry = call.scratch(Cells.zeros(entries.element(), 1));
      for (int i = 0; i < entries.size(); i++) {
        entry.copy(0, entries, i, 1);
        result.set(i, call.run(0, entry, Cells.index(i))[0]);
      }
      return to.fromEntries(result);
    });
  }

  private static boolean onlyConvertsBasis(Region body) {
    Op first = body.ops().get(0);
    return body.ops().size() == 2
        && first.is(RnsOps.CONVERT_BASIS)
        && first.operands().equals(body.arguments().subList(0, 1))
        && body.last().operands().equals(first.results());
  }

  private static OpDef yields() {
    return new OpDef(YIELD, ANY, 0)
        .terminates(APPLY)
        .syntax(OpParser::yielded)
        .flow((op, operand) -> op.parent().results());
  }
}
