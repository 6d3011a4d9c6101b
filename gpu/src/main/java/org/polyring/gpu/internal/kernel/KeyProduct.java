package org.polyring.gpu.internal.kernel;

import java.util.ArrayList;
import java.util.List;
import org.polyring.gpu.internal.field.Arithmetic;
import org.polyring.gpu.internal.field.Field;
import org.polyring.gpu.internal.field.Registers;
import org.polyring.gpu.internal.field.Residue;
import org.polyring.gpu.internal.field.Sums;
import org.polyring.gpu.internal.shader.Arguments;
import org.polyring.gpu.internal.shader.Kernel;
import org.polyring.gpu.internal.shader.Shader;
import org.polyring.gpu.internal.shader.Table;
import org.polyring.gpu.internal.shader.U32;
import org.polyring.gpu.internal.shader.Words;

/**
 * The inner products of some digits of x with both columns of a key, in QP and in NTT form, plus a
 * multiple of two addends, and then X^g in place of X. So a key for g lies on the device with X^(1/g) in
 * place of X, as in {@code core}: two sums are permuted, and not every digit.
 *
 * <p>A digit equals x on its own group of limbs, so only its other limbs are stored, one digit after
 * another. A key may have more limbs of Q than x has. The arguments are those that {@link Body} declares.
 * Where g is 1, the results may be the addends.
 *
 * @param transforms whether the digits still lack the rows' pass of their transform, which is then done here
 */
public record KeyProduct(Switched switched, boolean transforms, List<Arithmetic> kinds)
    implements Kernel {
  private static final int COLUMNS = 2;

  @Override
  public String label() {
    return transforms ? "forward rows, key product" : "hoisted key product";
  }

  @Override
  public int threads(int logDegree) {
    return Tile.threads(logDegree);
  }

  @Override
  public void write(Shader shader) {
    var body = new Body(shader);
    body.twiddles.inOwnField(kinds, body::write);
  }

  private final class Body {
    private final Shader shader;
    private final Twiddles twiddles;
    private final U32 digits,
        firstLimb,
        groupLimbs,
        limbsOfQ,
        limbsOfQp,
        unusedKeyLimbs,
        inverseOfG;
    private final Table addendFactors;
    private final Rows lifted;
    private final List<Rows> key, out;
    private final Switched.Reader operand;
    private final Words shared;

    Body(Shader shader) {
      Arguments arguments = shader.arguments();
      this.shader = shader;
      twiddles = new Twiddles(shader);
      digits = arguments.number();
      firstLimb = arguments.number();
      groupLimbs = arguments.number();
      limbsOfQ = arguments.number();
      limbsOfQp = arguments.number();
      unusedKeyLimbs = arguments.number();
      inverseOfG = arguments.number();
      addendFactors = arguments.table();
      lifted = Rows.of(shader);
      key = List.of(Rows.of(shader), Rows.of(shader));
      out = List.of(Rows.of(shader), Rows.of(shader));
      operand = switched.declare(shader, limbsOfQ);
      shared = Tile.memory(shader);
    }

    void write(Field field) {
      // An inverse transform starts in the layout of evaluations.
      var tile = new Tile(shader, shared, field, Reach.ROWS, true);
      List<Residue> sums =
          Sums.of(shader, field, COLUMNS * Tile.REGISTERS, digits, i -> products(tile, i));
      Field.Factor factor = field.factor(addendFactors, shader.group(1));
      Place first = tile.place();
      for (int column = 0; column < COLUMNS; column++) {
        List<Residue> addend = operand.addend(tile, column);
        for (int r = 0; r < Tile.REGISTERS; r++) {
          Residue sum = field.restored(sums.get(column * Tile.REGISTERS + r));
          U32 target = Order.source(shader, tile.index().plus(r), inverseOfG);
          out.get(column)
              .set(
                  first.at(Order.position(shader, target)),
                  field.leave(field.plus(sum, factor.times(addend.get(r)))));
        }
      }
    }

    /** Digit i times its row of the key, one column after the other. */
    private List<Residue> products(Tile tile, U32 i) {
      List<Residue> digit = digit(tile, i), products = new ArrayList<>();
      U32 limb = shader.group(1);
      Place row = tile.place()
          .inPolynomial(i)
          .inLimb(limb.where(limb.isBelow(limbsOfQ), limb.plus(unusedKeyLimbs)));
      for (Rows column : key) {
        List<Residue> entries = tile.residues(column, row);
        for (int r = 0; r < Tile.REGISTERS; r++) {
          products.add(tile.field.product(digit.get(r), entries.get(r)));
        }
      }
      return products;
    }

    private List<Residue> digit(Tile tile, U32 i) {
      U32 limb = shader.group(1), start = firstLimb.plus(i.times(groupLimbs));
      U32 size = groupLimbs.min(limbsOfQ.minus(start));
      U32 row = limb.where(limb.isBelow(start), limb.minus(size))
          .plus(i.times(limbsOfQp.minus(groupLimbs)));
      var digit = new Registers(shader, tile.field, Tile.REGISTERS, tile.field.multiplicand());
      shader.when(
          limb.minus(start).isBelow(size),
          () -> digit.set(operand.x(tile)),
          () -> digit.set(
              transforms
                  ? transformed(tile.field, row)
                  : tile.residues(lifted, tile.place().inLimb(row))));
      return digit.get();
    }

    private List<Residue> transformed(Field field, U32 row) {
      var tile = new Tile(shader, shared, field, Reach.ROWS, false);
      List<Residue> entries = new Stages(shader, tile, twiddles)
          .apply(tile.between(lifted, tile.place().inLimb(row)));
      // The next digit writes to workgroup memory in another layout than this one has read.
      shader.barrier();
      return entries;
    }
  }
}
