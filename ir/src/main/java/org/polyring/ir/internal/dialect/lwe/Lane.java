package org.polyring.ir.internal.dialect.lwe;

import java.math.BigInteger;
import org.polyring.ir.internal.model.Cells;
import org.polyring.ir.internal.model.Op;
import org.polyring.ir.internal.model.RankedTensorType;
import org.polyring.ir.internal.model.Types;
import org.polyring.ir.internal.netlist.Netlist;
import org.polyring.ir.internal.netlist.Reading;
import org.polyring.ir.internal.netlist.Sum;
import org.polyring.ir.internal.netlist.Word;
import org.polyring.ir.internal.run.Call;
import org.polyring.ir.internal.scheme.Session;

/** The operands of one element of a cggi op's result. */
public record Lane(Op op, Reading reading, Call call, int index) {
  public Netlist netlist() {
    return call.context(Netlist.class);
  }

  /** Returns W of the op's result. */
  public int width() {
    return LweTypes.space(op, op.resultType()).width();
  }

  private int position(int operand) {
    return op.type(operand) instanceof RankedTensorType ? index : 0;
  }

  /** Returns an operand that is a plaintext or a ciphertext. */
  public <T> T get(int operand, Class<T> kind) {
    Object value = call.value(operand);
    return Session.defined(value instanceof Cells cells ? cells.get(index) : value, kind);
  }

  /** Returns an operand that must be 0 or 1. */
  public Sum bit(int operand) {
    Sum x = get(operand, Sum.class);
    op.require(
        x.isWithin(0, 1),
        "needs a bit, but operand %s may be from %s to %s",
        operand,
        x.smallest(),
        x.largest());
    return x;
  }

  public boolean isClear(int operand) {
    return Types.isNumeric(op.type(operand));
  }

  /** Returns the bits of a clear operand. */
  public BigInteger unsigned(int operand) {
    return call.cells(operand).unsigned(0, position(operand));
  }

  /** Returns a clear operand as a value of the function, at a width. */
  public Object constant(int operand, int width) {
    return constant(unsigned(operand), call.cells(operand).width(), width);
  }

  /** Returns the bits of a clear integer as a value of the function, cut or widened. A true is 1. */
  public Object constant(BigInteger bits, int from, int to) {
    if (!reading.words()) {
      return bounded(Sum.of(0), bits.mod(BigInteger.ONE.shiftLeft(to)), Sum.of(1));
    }
    boolean negative = 1 < from && from < to && bits.testBit(from - 1) && reading.isSigned(op);
    return Word.constant(to, negative ? bits.subtract(BigInteger.ONE.shiftLeft(from)) : bits);
  }

  /** Returns sum + factor * term, which does not wrap, and so must stay within what a ciphertext holds. */
  public Sum bounded(Sum sum, BigInteger factor, Sum term) {
    if (term.isWithin(0, 0)) {
      return sum;
    }
    boolean small = factor.abs().compareTo(BigInteger.valueOf(Sum.LARGEST)) <= 0;
    Sum result = small ? sum.plus(factor.intValue(), term) : sum;
    op.require(
        small && result.isWithin(-Sum.LARGEST, Sum.LARGEST),
        "makes a sum that may pass %s, the most that a ciphertext holds; look a part of it up first",
        Sum.LARGEST);
    return result;
  }
}
