package org.polyring.schemes.internal.network;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.polyring.schemes.NoiseException;
import org.polyring.schemes.internal.lookup.LookupEngine;
import org.polyring.schemes.internal.network.Source.Input;
import org.polyring.schemes.internal.network.Source.Node;

/**
 * Lookups that are being written down. One whose result the range decides is a constant, one that
 * is repeated is done once, a lookup of a lookup becomes one, and one that no output needs never
 * runs. For one thread.
 */
public final class Network {
  private final Encoding encoding;

  /** In an order in which they could run. */
  private final Map<Call, Node> nodes = new LinkedHashMap<>();

  private record Call(Wire argument, List<Integer> values) {}

  public Network(Encoding encoding) {
    this.encoding = encoding;
  }

  public Encoding encoding() {
    return encoding;
  }

  /** A ciphertext, with its range and the deviation of its noise. */
  public Wire input(long[] words, int smallest, int largest, double deviation) {
    return smallest == largest
        ? Wire.of(smallest)
        : Wire.of(new Input(words, deviation), smallest, largest);
  }

  /**
   * The function's value, with the noise of one bootstrap. If x has more than p values, the function
   * must be one that a {@link Table} can hold.
   *
   * @throws NoiseException if x is too noisy
   */
  public Wire lookUp(Wire x, IntUnaryOperator function) {
    List<Integer> values =
        IntStream.rangeClosed(x.smallest(), x.largest()).map(function).boxed().toList();
    return composed(x, values)
        .or(() -> call(x, values))
        .orElseThrow(() -> new AssertionError("no table gives " + values));
  }

  /** Where x depends on one lookup alone, both functions as one, on that lookup's argument. Values outside the range of x cannot occur, so any entry serves for them. */
  private Optional<Wire> composed(Wire x, List<Integer> values) {
    if (x.terms().size() != 1 || !(x.terms().keySet().iterator().next() instanceof Node inner)) {
      return Optional.empty();
    }
    int weight = x.terms().values().iterator().next();
    return call(
        inner.argument,
        inner.values.stream()
            .map(value -> value * weight + x.constant() - x.smallest())
            .map(index -> values.get(Math.max(0, Math.min(index, values.size() - 1))))
            .toList());
  }

  private Optional<Wire> call(Wire x, List<Integer> values) {
    int smallest = Collections.min(values), largest = Collections.max(values);
    if (smallest == largest) {
      return Optional.of(Wire.of(smallest));
    }
    return Table.of(values, encoding.messageModulus())
        .map(table -> nodes.computeIfAbsent(new Call(x, values), call -> node(call, table)))
        .map(node -> Wire.of(node, smallest, largest));
  }

  private Node node(Call call, Table table) {
    if (!canRead(call.argument())) {
      throw new NoiseException(
          "a value is too noisy to bootstrap; bootstrap its terms first, or take a parameter set as it was published");
    }
    return new Node(call.argument(), call.values(), table, encoding.bootstrapped());
  }

  /** Whether a lookup keeps to the failure probability with this wire's noise. */
  public boolean canRead(Wire x) {
    return x.deviation() <= encoding.room();
  }

  /** Runs what the outputs need, and gives the words of each source that they are sums of. */
  public Function<Source, long[]> run(List<Wire> outputs, LookupEngine engine) {
    var schedule = new Schedule(new ArrayList<>(nodes.values()), outputs);
    var memory = new Memory(encoding);
    for (List<Node> layer = schedule.next(); !layer.isEmpty(); layer = schedule.next()) {
      memory.store(layer, engine.lookUp(layer.stream().map(memory::lookup).toList()));
      schedule.finish(layer).forEach(memory::forget);
    }
    return memory::words;
  }
}
