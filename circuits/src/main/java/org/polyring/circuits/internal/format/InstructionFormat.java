package org.polyring.circuits.internal.format;

import java.io.IOException;
import java.util.List;
import org.polyring.circuits.internal.program.Add;
import org.polyring.circuits.internal.program.Constant;
import org.polyring.circuits.internal.program.Diagonals;
import org.polyring.circuits.internal.program.Instruction;
import org.polyring.circuits.internal.program.Linear;
import org.polyring.circuits.internal.program.Polynomial;

/** The bytes of an instruction: a letter, and its constants. */
final class InstructionFormat {
  private static final int MAX_COEFFICIENTS = 4096;

  private InstructionFormat() {}

  static void write(Instruction instruction, Sink out) throws IOException {
    if (instruction instanceof Add add) {
      out.data.writeByte('A');
      out.list(add.multiples(), out.data::writeLong);
      out.doubles(add.constant().period());
    } else if (instruction instanceof Linear linear) {
      out.data.writeByte('L');
      out.list(linear.summands(), summand -> write(summand, out));
      out.data.writeInt(linear.width());
      out.doubles(linear.constant().period());
    } else if (instruction instanceof Polynomial polynomial) {
      out.data.writeByte('P');
      out.range(polynomial.interval());
      out.doubles(polynomial.series());
      out.data.writeBoolean(polynomial.real());
    } else if (instruction instanceof Instruction.Rotate rotate) {
      out.data.writeByte('R');
      out.data.writeInt(rotate.step());
    } else {
      out.data.writeByte(instruction instanceof Instruction.Multiply ? 'M' : 'I');
    }
  }

  private static void write(Linear.Summand summand, Sink out) throws IOException {
    out.doubles(summand.weights().period());
    Diagonals matrix = summand.matrix();
    out.data.writeBoolean(matrix != null);
    if (matrix != null) {
      out.data.writeInt(matrix.rows());
      out.data.writeInt(matrix.columns());
      out.list(matrix.steps(), out.data::writeInt);
      out.list(matrix.entries(), out::doubles);
    }
  }

  static Instruction read(Source in, int slots) throws IOException {
    int letter = in.data.readByte();
    in.require("ALPRMI".indexOf(letter) >= 0, "an instruction");
    return switch (letter) {
      case 'A' -> new Add(in.list(in.data::readLong), new Constant(in.doubles(slots)));
      case 'L' ->
        new Linear(
            in.list(() -> summand(in, slots)),
            in.powerOfTwo(slots, "a width"),
            new Constant(in.doubles(slots)));
      case 'P' -> new Polynomial(in.range(), in.doubles(MAX_COEFFICIENTS), in.data.readBoolean());
      case 'R' -> new Instruction.Rotate(in.integer(1, slots - 1, "a rotation"));
      case 'M' -> new Instruction.Multiply();
      default -> new Instruction.Load();
    };
  }

  private static Linear.Summand summand(Source in, int slots) throws IOException {
    var weights = new Constant(in.doubles(slots));
    if (!in.data.readBoolean()) {
      return new Linear.Summand(weights, null);
    }
    int rows = in.powerOfTwo(slots, "a matrix"), columns = in.powerOfTwo(slots, "a matrix");
    List<Integer> steps = in.list(() -> in.integer(-slots, slots, "a diagonal"));
    List<double[]> entries = in.list(() -> in.doubles(slots));
    in.require(
        !steps.isEmpty()
            && steps.size() == entries.size()
            && entries.stream().allMatch(diagonal -> diagonal.length == Math.max(rows, columns)),
        "a matrix");
    return new Linear.Summand(weights, new Diagonals(rows, columns, steps, entries));
  }

  /** How many operands it takes. */
  static int arity(Instruction instruction) {
    if (instruction instanceof Add add) {
      return add.multiples().size();
    }
    if (instruction instanceof Linear linear) {
      return linear.summands().size();
    }
    return instruction instanceof Instruction.Load
        ? 0
        : instruction instanceof Instruction.Multiply ? 2 : 1;
  }
}
