package org.polyring.ir.internal.dialect.lwe;

import static org.polyring.ir.internal.dialect.lwe.CiphertextSteps.ciphertext;

import java.util.List;
import java.util.function.IntFunction;
import org.polyring.CoefficientType.Real;
import org.polyring.RingAttr;
import org.polyring.ir.internal.dialect.OpDef;
import org.polyring.ir.internal.dialect.lwe.LweAttributes.Encoding;
import org.polyring.ir.internal.dialect.lwe.LweAttributes.Packing;
import org.polyring.ir.internal.dialect.lwe.LweTypes.CiphertextType;
import org.polyring.ir.internal.dialect.lwe.LweTypes.KeyType;
import org.polyring.ir.internal.model.Cells;
import org.polyring.ir.internal.model.Op;
import org.polyring.ir.internal.model.RankedTensorType;
import org.polyring.ir.internal.model.Types;
import org.polyring.ir.internal.model.ValueType;
import org.polyring.ir.internal.netlist.Reading;
import org.polyring.ir.internal.scheme.Backend;
import org.polyring.ir.internal.scheme.Key;
import org.polyring.ir.internal.scheme.Message;
import org.polyring.ir.internal.scheme.Session;
import org.polyring.ir.internal.syntax.OpParser;

/** The lwe dialect's ops that encode, encrypt, decrypt and decode. */
public final class ClientOps {
  private ClientOps() {}

  static List<OpDef> all() {
    return List.of(encode(), decode(), encrypt(), decrypt(), trivial());
  }

  /** Checks an op between numbers and plaintexts. A tensor of plaintexts takes the leading axes. */
  private static void verifyCoding(Op op, ValueType numbers, ValueType plaintexts) {
    Encoding own = LweTypes.plaintexts(op, plaintexts).plain().encoding();
    op.requireType(
        "its attribute 'encoding'", op.attribute("encoding", Encoding.class, "an encoding"), own);
    op.attribute("ring", RingAttr.class, "a ring");
    op.require(
        Types.isInteger(numbers)
            || (Types.kind(numbers) instanceof Real && own.packing() == Packing.INVERSE_CANONICAL),
        "needs signless integers, or for CKKS floats, but found %s",
        numbers);
    if (plaintexts instanceof RankedTensorType tensor) {
      List<Integer> shape = Types.shape(numbers);
      op.require(
          !shape.isEmpty() && shape.subList(0, shape.size() - 1).equals(tensor.shape()),
          "needs one plaintext for each last axis of %s",
          numbers);
    }
  }

  /** Returns how many numbers an op encodes in each plaintext or decodes from it, and 0 for other ops. */
  public static int period(Op op) {
    if (op.is("lwe.rlwe_encode")) {
      return Types.size(op.type(0)) / Math.max(1, Types.size(op.resultType()));
    }
    return op.is("lwe.rlwe_decode")
        ? Types.size(op.resultType()) / Math.max(1, Types.size(op.type(0)))
        : 0;
  }

  /** Returns how many numbers go into each plaintext, which must have room for them. */
  private static int length(Op op, Backend<?, ?> backend, ValueType plaintexts) {
    int length = period(op);
    int room = isCoefficients(op, plaintexts)
        ? backend.parameters().degree()
        : backend.parameters().slotCount();
    op.require(
        length >= 1 && length <= room,
        "has %s values for a plaintext, which holds from 1 to %s",
        length,
        room);
    return length;
  }

  private static boolean isCoefficients(Op op, ValueType plaintexts) {
    return LweTypes.plaintexts(op, plaintexts).plain().encoding().packing() == Packing.COEFFICIENT;
  }

  private static OpDef encode() {
    return new OpDef("lwe.rlwe_encode", 1, 1)
        .syntax(OpParser.conversion("->"))
        .verify(op -> {
          verifyCoding(op, op.type(0), op.resultType());
          op.require(
              !op.has("level") || op.integer("level").signum() >= 0,
              "needs a level that is not negative");
        })
        .lower((op, b) -> {
          Backend<?, ?> backend = CiphertextSteps.plan(op, b).backend();
          ValueType type = op.resultType();
          int length = length(op, backend, type);
          boolean coefficients = isCoefficients(op, type);
          return b.step(op).partial().emit(call -> {
            IntFunction<Object> row =
                i -> backend.message(call.cells(0), i * length, length, coefficients);
            return type instanceof RankedTensorType tensor
                ? Cells.ofElements(tensor.element(), tensor.size(), row)
                : row.apply(0);
          });
        });
  }

  private static OpDef decode() {
    return new OpDef("lwe.rlwe_decode", 1, 1)
        .syntax(OpParser.conversion("->"))
        .verify(op -> verifyCoding(op, op.resultType(), op.type(0)))
        .lower((op, b) -> {
          int length = length(op, CiphertextSteps.plan(op, b).backend(), op.type(0));
          return b.step(op).partial().emit(call -> {
            Cells result = Cells.zeros(op.resultType());
            for (int i = 0; i < Types.size(op.type(0)); i++) {
              Object row = call.value(0) instanceof Cells rows ? rows.get(i) : call.value(0);
              Session.defined(row, Message.class).store(result, i * length, length);
            }
            return result;
          });
        });
  }

  /** Checks an op between a plaintext and a ciphertext, whose second operand is a key. */
  private static KeyType verifyKeyed(Op op, ValueType plaintext, ValueType ciphertext) {
    CiphertextType type = LweTypes.ciphertexts(op, ciphertext);
    KeyType key = op.as(op.type(1), KeyType.class, "a key");
    op.requireSameShape();
    op.requireType(
        "the plaintext's encoding",
        LweTypes.plaintexts(op, plaintext).plain().encoding(),
        type.plain().encoding());
    op.requireType("the key's ring", key.ring(), type.space().ring());
    return key;
  }

  /** HEIR marks this op pure, but each use draws its own randomness, so none is merged or moved. */
  private static OpDef encrypt() {
    return new OpDef("lwe.rlwe_encrypt", 2, 1)
        .verify(op -> verifyKeyed(op, op.type(0), op.resultType()))
        .lower((op, b) -> {
          CiphertextSteps.plan(op, b);
          CiphertextType type = LweTypes.ciphertexts(op, op.resultType());
          return CiphertextSteps.map(
              op, b, b.operands(op), inputs -> b.step(op.name(), type, inputs)
                  .effect()
                  .emit(call -> call.context(Session.class)
                      .run(
                          op,
                          on -> on.encrypt(
                              CiphertextSteps.input(call, 0, Message.class),
                              type.level(),
                              type.plain().encoding().scale(),
                              CiphertextSteps.input(call, 1, Key.class)))));
        });
  }

  private static OpDef decrypt() {
    return new OpDef("lwe.rlwe_decrypt", 2, 1)
        .verify(op ->
            op.require(verifyKeyed(op, op.resultType(), op.type(0)).secret(), "needs a secret key"))
        .lower((op, b) -> {
          CiphertextSteps.plan(op, b);
          boolean coefficients = isCoefficients(op, op.resultType());
          return CiphertextSteps.map(op, b, b.operands(op), inputs -> b.step(
                  op.name(), Types.element(op.resultType()), inputs)
              .inContext()
              .emit(call -> call.context(Session.class)
                  .run(
                      op,
                      on -> on.decrypt(
                          ciphertext(call, 0),
                          coefficients,
                          CiphertextSteps.input(call, 1, Key.class)))));
        });
  }

  private static OpDef trivial() {
    return new OpDef("lwe.trivial_encrypt", 1, 1)
        .syntax((p, op) -> {
          p.operand(op);
          p.typeOfOperands(op);
          p.in().expect(p.in().at("to") ? "to" : "->");
          p.result(op, p.type());
        })
        .verify(op -> {
          op.requireSameShape();
          CiphertextSteps.requirePlain(
              op,
              "its result",
              LweTypes.ciphertexts(op, op.resultType()).plain(),
              LweTypes.plaintexts(op, op.type(0)).plain());
        })
        .lower((op, b) -> {
          if (b.context(Reading.class) != null) {
            return NetlistSteps.map(op, b, lane -> lane.get(0, lane.reading().valueClass()));
          }
          CiphertextType type = LweTypes.ciphertexts(op, op.resultType());
          return CiphertextSteps.map(
              op,
              b,
              (on, call, out) -> on.trivial(
                  CiphertextSteps.input(call, 0, Message.class),
                  type.level(),
                  type.plain().encoding().scale(),
                  out));
        });
  }
}
