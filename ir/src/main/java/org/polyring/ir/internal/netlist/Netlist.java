package org.polyring.ir.internal.netlist;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import org.polyring.ir.internal.model.Op;
import org.polyring.ir.internal.netlist.Gate.Lookup;

/**
 * The gates that one call of a cggi function comes to. No branch or index can depend on a ciphertext, so
 * the function runs once on wires, and {@link Layers} then does the bootstraps in batches. Equal lookups
 * are merged, and those that constants decide are left out. Not thread-safe.
 */
public final class Netlist {
  public static final int MAX_WIRES = 1 << 22;

  /** The {@link Sum#variance} that a lookup bears: what UINT4 was published for. */
  private static final int MAX_VARIANCE = 25;

  private record Question(Sum index, Table table) {}

  private final int limit;
  private final List<Wire> inputs = new ArrayList<>();
  private final List<Gate> gates = new ArrayList<>();
  private final Map<Question, Wire> answers = new HashMap<>();
  private final Map<Wire, Lookup> origins = new HashMap<>();
  private int wireCount;

  public Netlist() {
    this(MAX_WIRES);
  }

  Netlist(int limit) {
    this.limit = limit;
  }

  /** Adds an input, which holds a value from 0 to {@code largest}. */
  public Sum input(int largest) {
    Wire wire = newWire(largest, 1);
    inputs.add(wire);
    return Sum.of(wire);
  }

  /** Applies a function to a sum. Both have values from 0 to {@link Sum#LARGEST}. */
  public Sum lookUp(Op op, Sum x, IntUnaryOperator function) {
    int first = x.smallest();
    if (x.isConstant()) {
      return Sum.of(function.applyAsInt(first));
    }
    int stride = x.stride();
    Sum index = x.inStrides();
    int last = index.largest();
    Table table = Table.of(last, i -> function.applyAsInt(first + stride * i));
    for (int slope = -1; slope <= 1; slope++) {
      if (table.hasSlope(slope, last) && (slope == 0 || index.variance() == 1)) {
        return Sum.of(table.at(0)).plus(slope, index);
      }
    }
    return bootstrap(op, quiet(op, index), table);
  }

  /**
   * Takes the weights of the noisiest wires into tables until a lookup bears the noise. With all of them gone, at most
   * 15 wires are left.
   */
  private Sum quiet(Op op, Sum noisy) {
    Sum sum = noisy;
    while (sum.variance() > MAX_VARIANCE) {
      Wire wire = sum.noisiest();
      int weight = sum.weight(wire);
      sum = sum.plus(-weight, Sum.of(wire))
          .plus(Integer.signum(weight), multiple(op, wire, Math.abs(weight)));
    }
    return sum;
  }

  /** Repeats the lookup that gave a wire with larger entries, so that the circuit gets no deeper. */
  private Sum multiple(Op op, Wire wire, int factor) {
    Lookup origin = origins.get(wire);
    return origin == null
        ? bootstrap(op, Sum.of(wire), Table.of(wire.largest(), x -> factor * x))
        : bootstrap(
            op,
            origin.index(),
            Table.of(Sum.LARGEST, x -> factor * origin.table().at(x)));
  }

  private Sum bootstrap(Op op, Sum index, Table table) {
    return Sum.of(answers.computeIfAbsent(new Question(index, table), question -> {
      var lookup = new Lookup(op, index, table, newWire(table.largest(), 1));
      gates.add(lookup);
      origins.put(lookup.output(), lookup);
      return lookup.output();
    }));
  }

  /** All that the integers promise of a digit is that a lookup can read it. */
  Wire newDigit(int largest) {
    return newWire(largest, MAX_VARIANCE);
  }

  private Wire newWire(int largest, int variance) {
    if (wireCount == limit) {
      throw new IllegalArgumentException(
          "the circuit is past the limit of %d input and intermediate ciphertexts; split the function"
              .formatted(limit));
    }
    return new Wire(wireCount++, largest, variance);
  }

  void add(Gate gate) {
    gates.add(gate);
  }

  int wireCount() {
    return wireCount;
  }

  List<Wire> inputs() {
    return inputs;
  }

  /** Returns the gates, each after those whose outputs it takes. */
  List<Gate> gates() {
    return gates;
  }
}
