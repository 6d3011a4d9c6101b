package org.polyring.schemes.internal.base;

import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import org.polyring.schemes.Ciphertext;
import org.polyring.schemes.EvaluationKeys;
import org.polyring.schemes.internal.algebra.Arithmetic;
import org.polyring.schemes.internal.algebra.Value;
import org.polyring.schemes.internal.engine.Engine;
import org.polyring.schemes.internal.engine.Engines;
import org.polyring.schemes.internal.keys.KeySet;
import org.polyring.schemes.internal.keys.Keyring;
import org.polyring.schemes.internal.rules.Rules;

/**
 * Runs each call of an evaluator as a circuit on one {@link Arithmetic}, and hands the results to the
 * user. Nothing is written until the circuit has ended. Immutable and thread-safe.
 */
public final class Runner<C extends Ciphertext> {
  public final Cells<C> cells;
  private final Rules rules;
  private final Engine engine;
  private final Keyring keyring;
  private final EvaluationKeys keys;

  /** Is told the name and the result of each call. */
  private final BiConsumer<String, Value> observer;

  Runner(
      Cells<C> cells,
      Engine engine,
      Keyring keyring,
      EvaluationKeys keys,
      BiConsumer<String, Value> observer) {
    this.cells = cells;
    this.rules = cells.parameters.rules;
    this.engine = engine;
    this.keyring = keyring;
    this.keys = keys;
    this.observer = observer;
  }

  static <C extends Ciphertext> Runner<C> of(Cells<C> cells, EvaluationKeys keys, Engines engines) {
    KeySet set = cells.parameters.keySpace().own(keys);
    Engine engine = engines.engine(cells.parameters.workspace, set);
    return new Runner<>(cells, engine, set, set, (name, value) -> {});
  }

  EvaluationKeys keys() {
    return keys;
  }

  /** Does work that has no result, such as encoding a matrix for the engine. */
  public void prepare(Consumer<Arithmetic> work) {
    try (var on = new Arithmetic(rules, engine, keyring, cells.parameters::mask)) {
      work.accept(on);
    }
  }

  /** The result of a circuit, as a new ciphertext. */
  public C run(String name, Function<Arithmetic, Value> circuit) {
    return run(name, cells.empty(), circuit);
  }

  /** Writes the result of a circuit into out, which it may have read. */
  public C run(String name, C out, Function<Arithmetic, Value> circuit) {
    runAll(name, List.of(out), on -> List.of(circuit.apply(on)));
    return out;
  }

  /** The results of a circuit, as new ciphertexts. */
  public List<C> runAll(String name, Function<Arithmetic, List<Value>> circuit) {
    return results(name, circuit).stream().map(value -> cells.of(value, null)).toList();
  }

  /** Writes the results of a circuit into as many ciphertexts. */
  public List<C> runAll(String name, List<C> out, Function<Arithmetic, List<Value>> circuit) {
    List<Cell<?>> targets =
        out.stream().<Cell<?>>map(each -> cells.cell("out", each)).toList();
    List<Value> results = results(name, circuit);
    for (int i = 0; i < targets.size(); i++) {
      Value old = targets.get(i).replace(results.get(i), null);
      if (old != null) {
        engine.release(old.body());
      }
    }
    return out;
  }

  private List<Value> results(String name, Function<Arithmetic, List<Value>> circuit) {
    try (var on = new Arithmetic(rules, engine, keyring, cells.parameters::mask)) {
      List<Value> results = circuit.apply(on).stream().map(on::export).toList();
      results.forEach(result -> observer.accept(name, result));
      return results;
    }
  }
}
