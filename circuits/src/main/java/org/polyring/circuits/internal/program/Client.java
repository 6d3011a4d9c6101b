package org.polyring.circuits.internal.program;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.polyring.schemes.Ciphertext;
import org.polyring.schemes.Plaintext;
import org.polyring.schemes.PublicKey;
import org.polyring.schemes.Range;
import org.polyring.schemes.SecretKey;
import org.polyring.schemes.ckks.Ckks;
import org.polyring.schemes.ckks.CkksCiphertext;

/** Between the user's arrays and a plan's ciphertexts, with the checks of both. No message shows a value. */
public record Client(Plan plan, Ckks scheme) {
  /** An encryption under either kind of key. */
  public interface Encryption {
    CkksCiphertext of(Ckks scheme, Plaintext values, int level, double scale);
  }

  public static Encryption under(PublicKey key) {
    return (scheme, values, level, scale) -> scheme.encrypt(values, level, scale, key);
  }

  public static Encryption under(SecretKey key) {
    return (scheme, values, level, scale) -> scheme.encrypt(values, level, scale, key);
  }

  /** Refuses arrays for which the errors are not promised. */
  public void requireValid(List<double[]> inputs) {
    Program program = plan.program();
    if (inputs.size() != program.inputs().size()) {
      throw new IllegalArgumentException(
          "the circuit takes one array for each input, %d in all, but got %d"
              .formatted(program.inputs().size(), inputs.size()));
    }
    IntStream.range(0, inputs.size()).forEach(i -> requireInRange(i, inputs.get(i)));
    requireClaims(inputs, program.claims());
  }

  /** The same for one input, as far as that alone can tell. */
  public void requireValid(int index, double[] values) {
    Program program = plan.program();
    if (index < 0 || index >= program.inputs().size()) {
      throw new IllegalArgumentException("the index is %d, but the circuit has the inputs 0 to %d"
          .formatted(index, program.inputs().size() - 1));
    }
    requireInRange(index, values);
    List<Integer> own = program.inputs().get(index).registers();
    List<Claim> claims = program.claims().stream()
        .filter(claim -> {
          int[] uses = program.lastUses(claim.port().registers());
          return IntStream.range(0, program.inputCount())
              .allMatch(i -> uses[i] < 0 || own.contains(i));
        })
        .toList();
    List<double[]> inputs = IntStream.range(0, program.inputs().size())
        .mapToObj(i -> i == index ? values : new double[program.inputs().get(i).length()])
        .toList();
    requireClaims(inputs, claims);
  }

  private void requireInRange(int index, double[] values) {
    Port input = plan.program().inputs().get(index);
    String name = "input %d (%s)".formatted(index, name(input));
    if (values.length != input.length()) {
      throw new IllegalArgumentException(
          "%s takes %d values, but got %d; plan the circuit for that length"
              .formatted(name, input.length(), values.length));
    }
    for (int i = 0; i < values.length; i++) {
      if (!input.range().contains(values[i])) {
        throw new IllegalArgumentException(
            "the value at index %d of %s is %s the range %s; correct it, or declare a wider range"
                .formatted(
                    i,
                    name,
                    Double.isNaN(values[i]) ? "NaN, and not in" : "outside",
                    input.range()));
      }
    }
  }

  private void requireClaims(List<double[]> inputs, List<Claim> claims) {
    List<double[]> values =
        plan.program().inTheClear(inputs, claims.stream().map(Claim::port).toList());
    for (int i = 0; i < claims.size(); i++) {
      String step = name(claims.get(i).port());
      claims.get(i).breach(values.get(i)).ifPresent(breach -> {
        throw new IllegalArgumentException("in " + step + ", " + breach);
      });
    }
  }

  private String name(Port port) {
    return plan.program().names().get(port.step());
  }

  /** The chunks of one input, each at the level where the plan takes it. */
  public List<CkksCiphertext> encrypt(int index, double[] values, Encryption encryption) {
    Port input = plan.program().inputs().get(index);
    return IntStream.range(0, input.registers().size())
        .mapToObj(chunk -> {
          int level = plan.level(input.registers().get(chunk));
          Plaintext slots = Slots.encode(
                  scheme, input.pack(values, chunk, plan.program().slots()))
              .inputRange(-1, 1);
          return encryption.of(scheme, slots, level, plan.parameters().scale(level));
        })
        .toList();
  }

  public List<CkksCiphertext> requireInputs(List<? extends Ciphertext> inputs) {
    return require("input", inputs, plan.program().inputCount(), plan::level, 1);
  }

  public List<CkksCiphertext> requireOutputs(List<? extends Ciphertext> outputs) {
    int count = plan.program().outputRegisters().size();
    return require("result", outputs, count, i -> plan.parameters().lowestLevel(), Slots.LIMIT);
  }

  private List<CkksCiphertext> require(
      String role,
      List<? extends Ciphertext> given,
      int count,
      IntUnaryOperator level,
      double limit) {
    if (given.size() != count) {
      throw new IllegalArgumentException(
          "the circuit has %d %s ciphertexts, but got %d".formatted(count, role, given.size()));
    }
    List<CkksCiphertext> checked = new ArrayList<>();
    for (Ciphertext each : given) {
      if (!(each instanceof CkksCiphertext x
          && x.parameters().fingerprint() == plan.parameters().fingerprint()
          && x.level() == level.applyAsInt(checked.size())
          && x.length() == plan.program().slots()
          && x.range().equals(Range.within(limit)))) {
        throw new IllegalArgumentException(
            "ciphertext %d is not the %s that this circuit has there; pass the list on as %s returned it"
                .formatted(checked.size(), role, role.equals("input") ? "encrypt" : "evaluate"));
      }
      checked.add(x);
    }
    return checked;
  }

  public List<double[]> decrypt(SecretKey key, List<? extends Ciphertext> outputs) {
    Iterator<CkksCiphertext> next = requireOutputs(outputs).iterator();
    Program program = plan.program();
    return finished(program.outputs().stream()
        .map(output ->
            output.port().unpack(chunk -> scheme.decrypt(next.next(), key), program.slots()))
        .toList());
  }

  public List<double[]> inTheClear(List<double[]> inputs) {
    Program program = plan.program();
    return finished(program.inTheClear(
        inputs, program.outputs().stream().map(Program.Output::port).toList()));
  }

  /** Brings each value into its range, which takes it no farther from the true one. */
  private List<double[]> finished(List<double[]> results) {
    for (int i = 0; i < results.size(); i++) {
      Program.Output output = plan.program().outputs().get(i);
      Range range = output.port().range();
      double[] values = results.get(i);
      for (int j = 0; j < values.length; j++) {
        double inside = Math.max(range.low(), Math.min(range.high(), values[j]));
        if (!(Math.abs(inside - values[j]) <= output.allowed())) {
          throw new IllegalArgumentException(
              "output %d is outside its range %s, so the inputs broke an assumption, or the ciphertexts are another circuit's"
                  .formatted(i, range));
        }
        values[j] = inside;
      }
    }
    return results;
  }
}
