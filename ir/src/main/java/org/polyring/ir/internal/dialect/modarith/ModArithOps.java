package org.polyring.ir.internal.dialect.modarith;

import static java.math.BigInteger.ONE;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.polyring.CoefficientType;
import org.polyring.CoefficientType.Int;
import org.polyring.CoefficientType.ModArith;
import org.polyring.CoefficientType.Rns;
import org.polyring.internal.syntax.IntegerLiteral;
import org.polyring.internal.syntax.Lexer.Kind;
import org.polyring.ir.internal.dialect.Dialect;
import org.polyring.ir.internal.dialect.OpDef;
import org.polyring.ir.internal.dialect.arith.ArithOps;
import org.polyring.ir.internal.dialect.arith.ArithOps.Reading;
import org.polyring.ir.internal.lower.Emitter;
import org.polyring.ir.internal.lower.Lowering;
import org.polyring.ir.internal.lower.Node;
import org.polyring.ir.internal.model.Attributes.Dense;
import org.polyring.ir.internal.model.Cells;
import org.polyring.ir.internal.model.Op;
import org.polyring.ir.internal.model.RankedTensorType;
import org.polyring.ir.internal.model.ScalarType;
import org.polyring.ir.internal.model.Types;
import org.polyring.ir.internal.model.ValueType;
import org.polyring.ir.internal.run.Kernel;
import org.polyring.ir.internal.syntax.OpParser;
import org.polyring.ir.internal.value.Basis;

/**
 * HEIR's mod_arith dialect. Constants and encapsulated integers keep their bits; an op that needs
 * residues reduces its operands first, unless the step that made them already has.
 */
public final class ModArithOps {
  private static final String MUL = "mod_arith.mul";
  private static final String REDUCE = "mod_arith.reduce";
  private static final Set<String> REDUCED = Set.of(
      REDUCE, MUL, "mod_arith.add", "mod_arith.sub", "mod_arith.mac", "mod_arith.mod_switch");

  private record Arithmetic(CoefficientType type) {}

  private ModArithOps() {}

  public static Dialect dialect() {
    return new Dialect("mod_arith")
        .closed()
        .type(
            "!mod_arith.int",
            (p, offset) -> new ScalarType(p.rings().dialectType("!mod_arith.int", offset)))
        .attribute("#mod_arith.value", Residues::read)
        .ops(all());
  }

  private static List<OpDef> all() {
    return List.of(
        constant(),
        encapsulate(),
        lift(),
        modular(REDUCE, 1).lower((op, b) -> reduced(b, b.operand(op, 0))),
        arithmetic("add", 2, m -> call -> m.add(call.cells(0), call.cells(1))),
        arithmetic("sub", 2, m -> call -> m.subtract(call.cells(0), call.cells(1))),
        arithmetic("mul", 2, m -> call -> m.multiply(call.cells(0), call.cells(1))),
        arithmetic("mac", 3, ModArithOps::multiplyAdd),
        modSwitch(),
        barrettReduce(),
        subtractIfGreaterOrEqual());
  }

  private static CoefficientType modularKind(Op op, ValueType type) {
    CoefficientType kind = op.scalars(type, CoefficientType.class, "a modular or RNS type");
    op.require(!Types.limbs(kind).isEmpty(), "needs a modular or RNS type, but found %s", type);
    return kind;
  }

  private static Modular arithmeticOf(Lowering b, ValueType type) {
    var key = new Arithmetic(((ScalarType) Types.element(type)).kind());
    return b.shared(key, Modular.class, known -> new Modular(known.type()));
  }

  private static Node reduced(Lowering b, Node value) {
    if (REDUCED.stream().anyMatch(value::is)) {
      return value;
    }
    Modular modular = arithmeticOf(b, value.type());
    return b.step(REDUCE, value.type(), value).emit(call -> modular.reduce(call.cells(0)));
  }

  /** Starts an op's step, with its operands reduced. */
  static Emitter onResidues(Op op, Lowering b) {
    List<Node> operands =
        b.operands(op).stream().map(operand -> reduced(b, operand)).toList();
    return b.step(op.name(), op.resultType(), operands).detail(op.attributes());
  }

  private static OpDef modular(String name, int operands) {
    return new OpDef(name, operands, 1)
        .syntax(OpParser::sameType)
        .verify(op -> modularKind(op, op.sameType()));
  }

  private static OpDef arithmetic(String name, int operands, Function<Modular, Kernel> kernel) {
    return modular("mod_arith." + name, operands).lower((op, b) -> {
      Modular modular = arithmeticOf(b, op.resultType());
      Emitter step = onResidues(op, b);
      return (name.equals("add") ? step.fusing(MUL, multiplyAdd(modular)) : step)
          .emit(kernel.apply(modular));
    });
  }

  private static Kernel multiplyAdd(Modular modular) {
    return call -> modular.multiplyAdd(call.cells(0), call.cells(1), call.cells(2));
  }

  private static OpDef constant() {
    return new OpDef("mod_arith.constant", 0, 1)
        .syntax((p, op) -> {
          p.dictionary(op);
          if (p.in().at("dense")) {
            Dense dense = p.attributes().dense().read(true);
            p.set(op, "value", dense);
            p.result(op, dense.type());
          } else {
            Object value = p.in().at(Kind.ATTRIBUTE)
                ? p.attributes().attribute()
                : IntegerLiteral.of(p.in().integer());
            p.set(op, "value", value);
            if (value instanceof Residues residues && !p.in().at(":")) {
              p.result(op, new ScalarType(residues.type()));
            } else {
              p.colon(op);
              p.result(op, p.type());
            }
          }
          p.dictionary(op);
        })
        .verify(op -> {
          ValueType type = op.resultType();
          Int storage =
              op.scalars(type, ModArith.class, "a !mod_arith.int type").storage();
          Object value = op.attribute("value", Object.class, "given");
          if (type instanceof RankedTensorType) {
            RankedTensorType written =
                op.attribute("value", Dense.class, "dense elements").type();
            op.require(
                written.equals(type) || written.equals(Types.like(type, new ScalarType(storage))),
                "has elements of type %s, but its result is %s",
                written,
                type);
          } else if (value instanceof Residues residues) {
            op.requireType("its result", type, new ScalarType(residues.type()));
          } else {
            op.require(
                IntegerLiteral.fits(
                    op.attribute("value", IntegerLiteral.class, "an integer").value(),
                    storage.toString()),
                "has a value that does not fit in %s",
                storage);
          }
        })
        .evaluate(op -> call -> {
          Object value = op.attribute("value", Object.class, "given");
          if (value instanceof Dense dense) {
            return dense.cells().copyAs(Types.element(op.resultType()));
          }
          return Cells.ofIntegers(
              op.resultType(),
              i -> value instanceof Residues residues
                  ? residues.values().get(0)
                  : ((IntegerLiteral) value).value());
        });
  }

  private static void requireStorage(Op op, ValueType integers, CoefficientType modular) {
    int width = op.scalars(integers, Int.class, "integers").width();
    op.require(
        width == Types.width(modular),
        "needs integers as wide as the storage, %s bits, but found %s",
        Types.width(modular),
        integers);
  }

  private static OpDef encapsulate() {
    return new OpDef("mod_arith.encapsulate", 1, 1)
        .syntax(OpParser.conversion("->"))
        .verify(op -> {
          CoefficientType kind = modularKind(op, op.resultType());
          requireStorage(op, op.type(0), kind);
          if (kind instanceof Rns rns) {
            var shape = new ArrayList<>(Types.shape(op.resultType()));
            shape.add(rns.limbs().size());
            op.requireType("its operand's shape, limbs last,", Types.shape(op.type(0)), shape);
          } else {
            op.requireSameShape();
          }
        })
        .evaluate(op -> call -> {
          Cells result = Cells.zeros(op.resultType());
          for (int limb = 0; limb < result.planeCount(); limb++) {
            result.gatherPlane(limb, call.cells(0), limb, result.planeCount());
          }
          return result;
        });
  }

  private static OpDef lift() {
    return new OpDef("mod_arith.lift", 1, 1)
        .syntax((p, op) -> {
          if (!p.in().at("standard") && !p.in().at("centered")) {
            throw p.in().expected("'standard' or 'centered'");
          }
          p.set(op, "kind", p.in().expect(Kind.WORD, "a word"));
          OpParser.conversion("->").accept(p, op);
        })
        .verify(op -> {
          requireStorage(op, op.resultType(), op.scalars(op.type(0), ModArith.class, "residues"));
          op.requireSameShape();
          isCentered(op);
        })
        .lower((op, b) -> {
          ValueType element = Types.element(op.resultType());
          BigInteger q = op.scalars(op.type(0), ModArith.class, "residues").modulus();
          boolean centered = isCentered(op);
          return onResidues(op, b).emit(call -> {
            Cells lifted = call.cells(0).copyAs(element);
            return centered ? center(lifted, q) : lifted;
          });
        });
  }

  /** In generic syntax HEIR writes {@code lift_type}, 0 or 1; {@code kind} is our own spelling. */
  private static boolean isCentered(Op lift) {
    if (!lift.has("kind")) {
      return lift.position("lift_type", 1) == 1;
    }
    String kind = lift.string("kind");
    lift.require(
        !lift.has("lift_type") && (kind.equals("standard") || kind.equals("centered")),
        "needs kind = \"standard\" or \"centered\", or else lift_type");
    return kind.equals("centered");
  }

  private static Cells center(Cells residues, BigInteger modulus) {
    if (residues.hasWords()) {
      long q = modulus.longValue();
      long[] words = residues.words(0);
      for (int i = 0; i < words.length; i++) {
        words[i] -= q & (((q - 1) / 2 - words[i]) >> 63);
      }
    } else {
      for (int i = 0; i < residues.size(); i++) {
        residues.setInteger(0, i, Basis.centered(residues.signed(0, i), modulus));
      }
    }
    return residues;
  }

  private static OpDef modSwitch() {
    return new OpDef("mod_arith.mod_switch", 1, 1)
        .syntax(OpParser.conversion("to"))
        .verify(op -> {
          CoefficientType from = modularKind(op, op.type(0));
          CoefficientType to = modularKind(op, op.resultType());
          op.requireSameShape();
          boolean splits = Types.limbs(to).size() > 1;
          boolean joins = Types.limbs(from).size() > 1;
          op.require(!splits || !joins, "cannot have several limbs on both sides");
          int order = product(from).compareTo(product(to));
          op.require(!splits || order <= 0, "needs a modulus of at most the limbs' product");
          op.require(!joins || order == 0, "needs a modulus equal to the limbs' product");
          if (splits || joins || (from instanceof Rns) != (to instanceof Rns)) {
            boolean toRns = splits || (!joins && to instanceof Rns);
            op.require(
                Types.width(toRns ? from : to) >= Types.width(toRns ? to : from),
                "needs the single type to be at least as wide as a limb");
          }
        })
        .lower((op, b) -> {
          CoefficientType from = modularKind(op, op.type(0));
          CoefficientType to = modularKind(op, op.resultType());
          var source = new Basis(Types.moduli(from));
          var target = new Basis(Types.moduli(to));
          // Between single moduli HEIR centres, and from floor(q/2) on, unlike lift centered.
          boolean centers = from instanceof ModArith && to instanceof ModArith;
          BigInteger half = source.product().shiftRight(1);
          return onResidues(op, b).emit(call -> {
            Cells result = Cells.zeros(op.resultType());
            for (int i = 0; i < result.size(); i++) {
              BigInteger value = source.standard(call.cells(0), i);
              boolean negative = centers && value.compareTo(half) >= 0;
              target.spread(negative ? value.subtract(source.product()) : value, result, i);
            }
            return result;
          });
        });
  }

  private static BigInteger product(CoefficientType kind) {
    return Types.moduli(kind).stream().reduce(ONE, BigInteger::multiply);
  }

  private static OpDef barrettReduce() {
    return new OpDef("mod_arith.barrett_reduce", 1, 1)
        .syntax(OpParser::sameType)
        .verify(op -> {
          int width = op.scalars(op.sameType(), Int.class, "integers").width();
          op.require(op.integer("modulus").signum() > 0, "needs a positive modulus");
          int bits = op.integer("modulus").subtract(ONE).bitLength();
          op.require(
              bits <= width && width <= 2 * bits,
              "needs integers of %s to %s bits for this modulus, but found %s",
              bits,
              2 * bits,
              width);
        })
        .evaluate(op -> {
          BigInteger q = op.integer("modulus");
          int shift = 2 * q.subtract(ONE).bitLength();
          BigInteger ratio = ONE.shiftLeft(shift).divide(q);
          return call -> Cells.ofIntegers(op.resultType(), i -> {
            BigInteger x = call.cells(0).unsigned(0, i);
            return x.subtract(x.multiply(ratio).shiftRight(shift).multiply(q));
          });
        });
  }

  private static OpDef subtractIfGreaterOrEqual() {
    return new OpDef("mod_arith.subifge", 2, 1)
        .syntax(OpParser::sameType)
        .verify(op -> ArithOps.requireInteger(op, op.sameType()))
        .evaluate(op -> call -> ArithOps.zip(
            call,
            op.resultType(),
            Reading.UNSIGNED,
            (x, y) -> x.compareTo(y) >= 0 ? x.subtract(y) : x));
  }
}
