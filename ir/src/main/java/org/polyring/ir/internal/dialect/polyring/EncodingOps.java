package org.polyring.ir.internal.dialect.polyring;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import org.polyring.CoefficientType;
import org.polyring.CoefficientType.Real;
import org.polyring.Poly;
import org.polyring.Ring;
import org.polyring.encoding.CkksEncoder;
import org.polyring.encoding.SlotEncoder;
import org.polyring.ir.internal.dialect.OpDef;
import org.polyring.ir.internal.dialect.polynomial.RingOps;
import org.polyring.ir.internal.lower.Lowering;
import org.polyring.ir.internal.model.Cells;
import org.polyring.ir.internal.model.ComplexType;
import org.polyring.ir.internal.model.Op;
import org.polyring.ir.internal.model.PolynomialType;
import org.polyring.ir.internal.model.RankedTensorType;
import org.polyring.ir.internal.model.Types;
import org.polyring.ir.internal.model.ValueType;
import org.polyring.ir.internal.run.Kernel;
import org.polyring.ir.internal.syntax.OpParser;
import org.polyring.ir.internal.value.EngineSpace;
import org.polyring.ir.internal.value.Roots;

/**
 * {@code polyring.encode} and {@code polyring.decode}, between a tensor and the first slots of a
 * polynomial: integers as in BFV and BGV, floats and complex numbers as in CKKS.
 */
final class EncodingOps {
  private static final String SCALE = "scale";

  private record Slots(Ring ring) {}

  private record Embedding(int degree) {}

  private EncodingOps() {}

  static List<OpDef> all() {
    return List.of(encode(), decode());
  }

  private static OpDef encode() {
    return new OpDef("polyring.encode", 1, 1)
        .syntax(OpParser.conversion("->"))
        .verify(op -> verify(op, op.tensor(op.type(0)), op.polynomial(op.resultType())))
        .lower((op, b) -> {
          var space = (EngineSpace) b.space(op.resultType());
          return op.has(SCALE)
              ? b.step(op)
                  .partial()
                  .emit(embed(embedding(b, space), op.number(SCALE), space.ring()))
              : b.step(op).buffered().emit(pack(slots(b, space), space));
        });
  }

  private static OpDef decode() {
    return new OpDef("polyring.decode", 1, 1)
        .syntax(OpParser.conversion("->"))
        .verify(op -> {
          RankedTensorType tensor = op.tensor(op.resultType());
          PolynomialType type = op.polynomial(op.type(0));
          verify(op, tensor, type);
          if (Types.kind(tensor) instanceof CoefficientType.Int integer) {
            int bits = Types.moduli(type.ring()).get(0).bitLength();
            op.require(integer.width() >= bits, "needs integers of at least %s bits", bits);
          }
        })
        .lower((op, b) -> {
          var space = (EngineSpace) b.space(op.type(0));
          return b.step(op)
              .partial()
              .emit(
                  op.has(SCALE)
                      ? project(embedding(b, space), op.number(SCALE), op.resultType())
                      : unpack(slots(b, space), op.resultType()));
        });
  }

  private static void verify(Op op, RankedTensorType tensor, PolynomialType type) {
    RingOps.requireCoefficientForm(op, type);
    int degree = Types.degree(type.ring());
    op.require(
        Roots.isNegacyclic(type.ring())
            && degree > 1
            && Integer.bitCount(degree) == 1
            && !(type.ring().coefficientType() instanceof Real),
        "needs integers modulo x**N + 1, where N is a power of two from 2");
    boolean approximate =
        tensor.element() instanceof ComplexType || Types.kind(tensor) instanceof Real;
    int slots = approximate ? degree / 2 : degree;
    op.require(
        tensor.shape().size() == 1 && tensor.size() <= slots,
        "needs one axis of at most %s slots, but found %s",
        slots,
        tensor);
    if (approximate) {
      double scale = op.number(SCALE);
      op.require(scale > 0 && Double.isFinite(scale), "needs a positive, finite scale");
      return;
    }
    op.require(!op.has(SCALE), "takes a scale only for floats and complex numbers");
    List<BigInteger> moduli = Types.moduli(type.ring());
    BigInteger t = moduli.get(0);
    op.require(
        moduli.size() == 1
            && t.bitLength() < Long.SIZE
            && t.longValue() % (2L * degree) == 1
            && t.isProbablePrime(80),
        "needs one prime modulus below 2^63 that is 1 mod %s, to have integer slots",
        2 * degree);
    if (!(Types.kind(tensor) instanceof CoefficientType.Int)) {
      op.requireType("each slot", tensor.element(), Types.coefficient(type));
    }
  }

  private static SlotEncoder slots(Lowering b, EngineSpace space) {
    return b.shared(new Slots(space.ring()), SlotEncoder.class, key -> SlotEncoder.of(key.ring()));
  }

  private static CkksEncoder embedding(Lowering b, EngineSpace space) {
    return b.shared(
        new Embedding(space.degree()), CkksEncoder.class, key -> CkksEncoder.of(key.degree()));
  }

  private static Kernel pack(SlotEncoder encoder, EngineSpace space) {
    return call -> {
      long[] slots = space.residues(call.cells(0), 0, call.cells(0).size());
      return encoder.encode(call.scratch(slots), (Poly) call.out());
    };
  }

  private static Kernel unpack(SlotEncoder encoder, ValueType type) {
    return call -> {
      Cells result = Cells.zeros(type);
      result.setUnsigned(0, call.scratch(encoder.decode((Poly) call.value(0))));
      return result;
    };
  }

  private static Kernel embed(CkksEncoder encoder, double scale, Ring ring) {
    return call -> {
      Cells values = call.cells(0);
      double[][] parts = call.scratch(new double[2][values.size()]);
      for (int part = 0; part < values.planeCount(); part++) {
        int plane = part;
        Arrays.setAll(parts[part], i -> values.real(plane, i));
      }
      return encoder.encode(parts[0], parts[1], scale, ring);
    };
  }

  private static Kernel project(CkksEncoder encoder, double scale, ValueType type) {
    return call -> {
      double[][] parts = call.scratch(new double[2][encoder.slotCount()]);
      encoder.decode((Poly) call.value(0), scale, parts[0], parts[1]);
      Cells result = Cells.zeros(type);
      for (int part = 0; part < result.planeCount(); part++) {
        for (int i = 0; i < result.size(); i++) {
          result.setReal(part, i, parts[part][i]);
        }
      }
      return result;
    };
  }
}
