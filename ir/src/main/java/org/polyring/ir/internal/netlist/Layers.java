package org.polyring.ir.internal.netlist;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.polyring.ir.internal.netlist.Gate.Lookup;

/**
 * The gates that some outputs need, in layers whose gates do not depend on one another. Each gate lies in
 * the last layer that it can, so that its result waits in memory no longer than it must. Immutable.
 */
public final class Layers {
  private static final int UNUSED = -1;

  final int wireCount;
  final List<Wire> inputs;
  final List<Sum> outputs;
  final List<Layer> layers = new ArrayList<>();

  /** Some gates, and the wires that no later ones take. */
  record Layer(List<Gate> gates, List<Wire> spent) {}

  public Layers(Netlist netlist, List<Sum> outputs) {
    this.wireCount = netlist.wireCount();
    this.inputs = List.copyOf(netlist.inputs());
    this.outputs = List.copyOf(outputs);
    place(netlist.gates());
    findLastUses();
    Collections.reverse(layers);
  }

  /** Goes backward, and notes for each wire how many layers must follow the one that gives it. */
  private void place(List<Gate> gates) {
    int[] following = new int[wireCount];
    Arrays.fill(following, UNUSED);
    outputs.forEach(sum -> sum.wires().forEach(wire -> following[wire.number()] = 0));
    for (int i = gates.size() - 1; i >= 0; i--) {
      Gate gate = gates.get(i);
      int height = gate.outputs().stream()
          .mapToInt(wire -> following[wire.number()])
          .max()
          .orElseThrow();
      if (height == layers.size()) {
        layers.add(new Layer(new ArrayList<>(), new ArrayList<>()));
      }
      if (height != UNUSED) {
        layers.get(height).gates().add(gate);
        for (Wire wire : gate.inputs()) {
          following[wire.number()] = Math.max(following[wire.number()], height + 1);
        }
      }
    }
    layers.forEach(layer -> Collections.reverse(layer.gates()));
  }

  /** Takes the layers from the last to the first. */
  private void findLastUses() {
    boolean[] neededLater = new boolean[wireCount];
    outputs.forEach(sum -> sum.wires().forEach(wire -> neededLater[wire.number()] = true));
    for (Layer layer : layers) {
      for (Gate gate : layer.gates()) {
        Stream.concat(gate.inputs().stream(), gate.outputs().stream()).forEach(wire -> {
          if (!neededLater[wire.number()]) {
            neededLater[wire.number()] = true;
            layer.spent().add(wire);
          }
        });
      }
    }
  }

  /** Returns the most ciphertexts that are held at one time, with the inputs, which their owner keeps. */
  public long mostHeld() {
    long held = inputs.size();
    long most = held;
    for (Layer layer : layers) {
      held += layer.gates().stream().mapToInt(gate -> gate.outputs().size()).sum();
      most = Math.max(most, held);
      held -=
          layer.spent().stream().filter(wire -> wire.number() >= inputs.size()).count();
    }
    return most + outputs.size();
  }

  @Override
  public String toString() {
    List<Gate> gates = layers.stream().flatMap(layer -> layer.gates().stream()).toList();
    long lookups = gates.stream().filter(Lookup.class::isInstance).count();
    long calls = gates.size() - lookups;
    return "%d lookups%s in %d layers"
        .formatted(
            lookups, calls == 0 ? "" : " and " + calls + " operations on integers", layers.size());
  }
}
