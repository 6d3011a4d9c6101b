package org.polyring.ir.internal.netlist;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.polyring.internal.Workers;
import org.polyring.internal.syntax.Source;
import org.polyring.ir.internal.netlist.Gate.Arithmetic;
import org.polyring.ir.internal.netlist.Gate.Lookup;
import org.polyring.ir.internal.netlist.Layers.Layer;
import org.polyring.ir.internal.scheme.Session.Observer;
import org.polyring.schemes.NoiseException;
import org.polyring.schemes.tfhe.LookupTable;
import org.polyring.schemes.tfhe.Tfhe;
import org.polyring.schemes.tfhe.TfheCiphertext;
import org.polyring.schemes.tfhe.TfheEvaluator;
import org.polyring.schemes.tfhe.TfheInteger;
import org.polyring.schemes.tfhe.TfheLookup;

/**
 * One run of a circuit on ciphertexts. The lookups of a layer go to the evaluator as a batch, and its
 * calls to the integers run side by side.
 */
public final class Evaluation {
  /** Enough to fill a GPU, while the sums that wait for it take 64 MiB. */
  private static final int MAX_LOOKUPS = 4096;

  /** Each of these is many lookups. The observer hears of nothing until all have ended. */
  private static final int MAX_CALLS = 64;

  private final Layers circuit;
  private final TfheEvaluator on;
  private final Workers workers;
  private final Source source;
  private final Observer observer;
  private final @Nullable TfheCiphertext[] values;

  public Evaluation(
      Layers circuit, TfheEvaluator on, Workers workers, Source source, Observer observer) {
    this.circuit = circuit;
    this.on = on;
    this.workers = workers;
    this.source = source;
    this.observer = observer;
    this.values = new TfheCiphertext[circuit.wireCount];
  }

  /** Takes a ciphertext for each input, within its range. */
  public List<TfheCiphertext> run(List<TfheCiphertext> inputs) {
    for (int i = 0; i < inputs.size(); i++) {
      values[circuit.inputs.get(i).number()] = inputs.get(i);
    }
    for (Layer layer : circuit.layers) {
      batches(layer, Lookup.class, MAX_LOOKUPS).forEach(this::lookUp);
      batches(layer, Arithmetic.class, MAX_CALLS).forEach(this::call);
      layer.spent().forEach(wire -> values[wire.number()] = null);
    }
    return circuit.outputs.stream().map(this::value).toList();
  }

  private static <G extends Gate> List<List<G>> batches(Layer layer, Class<G> kind, int size) {
    List<G> gates =
        layer.gates().stream().filter(kind::isInstance).map(kind::cast).toList();
    var batches = new ArrayList<List<G>>();
    for (int from = 0; from < gates.size(); from += size) {
      batches.add(gates.subList(from, Math.min(gates.size(), from + size)));
    }
    return batches;
  }

  private void lookUp(List<Lookup> gates) {
    long start = System.nanoTime();
    Tfhe tfhe = Tfhe.of(on.parameters());
    Map<Table, LookupTable> tables = new HashMap<>();
    var batch = new ArrayList<TfheLookup>();
    for (Lookup gate : gates) {
      LookupTable table = tables.computeIfAbsent(gate.table(), own -> tfhe.table(own::at));
      batch.add(TfheLookup.bootstrap(at(gate, () -> value(gate.index())), table));
    }
    List<TfheCiphertext> results = at(gates.get(0), () -> on.run(batch));
    for (int i = 0; i < gates.size(); i++) {
      values[gates.get(i).output().number()] = results.get(i);
    }
    report(gates, start);
  }

  private void call(List<Arithmetic> gates) {
    long start = System.nanoTime();
    workers.forEach(gates.size(), i -> {
      Arithmetic gate = gates.get(i);
      TfheInteger result = at(gate, () -> gate.call()
          .apply(on.integers(), gate.operands().stream().map(this::integer).toList()));
      for (int digit = 0; digit < gate.outputs().size(); digit++) {
        values[gate.outputs().get(digit).number()] = result.digits().get(digit);
      }
    });
    report(gates, start);
  }

  private TfheInteger integer(Word word) {
    return on.integers().fromDigits(word.digits().stream().map(this::value).toList(), word.width());
  }

  private TfheCiphertext value(Sum sum) {
    return sum.compute(on, this::value);
  }

  private TfheCiphertext value(Wire wire) {
    return requireNonNull(values[wire.number()]);
  }

  /** The netlist has allowed for the noise of all inputs that are independent and not yet sums. */
  private <T> T at(Gate gate, Supplier<T> work) {
    try {
      return work.get();
    } catch (NoiseException e) {
      throw source.error(
          gate.op().offset(),
          "'%s' or a gate beside it meets too much noise; give each input a ciphertext of its own, fresh or bootstrapped"
              .formatted(gate.op().name()));
    }
  }

  /** The gates of a batch share its time equally. */
  private void report(List<? extends Gate> gates, long start) {
    long each = (System.nanoTime() - start) / gates.size();
    double margin = 0.25 / on.parameters().messageModulus();
    for (Gate gate : gates) {
      double noise =
          gate.outputs().stream().mapToDouble(wire -> value(wire).noise()).max().orElseThrow();
      observer.stepDone(gate.op(), each, Math.log(margin / noise) / Math.log(2));
    }
  }
}
