package org.polyring.schemes.internal.base;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import org.polyring.schemes.Ciphertext;
import org.polyring.schemes.DryRun;
import org.polyring.schemes.KeyRequest;
import org.polyring.schemes.NoiseException;
import org.polyring.schemes.Plaintext;
import org.polyring.schemes.Range;
import org.polyring.schemes.Scheme;
import org.polyring.schemes.internal.Fingerprints;
import org.polyring.schemes.internal.algebra.Value;
import org.polyring.schemes.internal.dry.DryEngine;
import org.polyring.schemes.internal.dry.KeyLog;
import org.polyring.schemes.internal.dry.Messages;
import org.polyring.schemes.internal.keys.KeySet;
import org.polyring.schemes.internal.keys.KeySpace;
import org.polyring.schemes.internal.plain.Complexes;
import org.polyring.schemes.internal.plain.Plain;
import org.polyring.schemes.internal.rules.Rules;
import org.polyring.schemes.internal.rules.Shape;

/** A dry run on one scheme's messages. */
public final class BaseDryRun<C extends Ciphertext, V> implements DryRun<C, V> {
  private final Scheme<C, V> scheme;
  private final Rules rules;
  private final KeyLog log;
  private final Runner<C> runner;
  private final Function<Value, V> decoder;
  private final Function<Value, Complexes> parts;
  private final AtomicInteger depth = new AtomicInteger();

  /** The decoder gives the slots of a message, whose ciphertext has a shape. */
  public <M> BaseDryRun(
      Scheme<C, V> scheme,
      Cells<C> cells,
      Messages<M> messages,
      BiFunction<M, Shape, V> decoder,
      Consumer<Step<V>> observer) {
    KeySpace space = cells.parameters.keySpace();
    var engine = new DryEngine<>(messages);
    this.scheme = scheme;
    this.rules = cells.parameters.rules;
    this.decoder = value -> decoder.apply(engine.message(value.body()), value.shape());
    parts = value -> messages.slots(engine.message(value.body()), value.shape());
    log = new KeyLog(space);
    runner = new Runner<>(cells, engine, log, KeySet.none(space), (name, value) -> {
      if (value.contents().vouched()) {
        requireWithinRange(parts.apply(value), value.shape());
      }
      depth.accumulateAndGet(value.shape().depth(), Math::max);
      observer.accept(new Taken<>(name, value, this.decoder));
    });
  }

  /** Only a user's claim can make a range untrue. */
  private static void requireWithinRange(Complexes values, Shape shape) {
    Range range = shape.range();
    double slack = 0x1p-36 * range.magnitude() + 0x1p-40;
    for (int i = 0; i < values.length(); i++) {
      boolean inside = values.real(i) >= range.low() - slack
          && values.real(i) <= range.high() + slack
          && Math.abs(values.imaginary(i)) <= range.magnitude() + slack;
      if (shape.slots().mayHold(i) && !inside) {
        throw new NoiseException(
            "the value in slot %d is outside the range %s that was assumed".formatted(i, range),
            "assume a wider one");
      }
    }
  }

  private record Taken<V>(String name, Value value, Function<Value, V> decoder) implements Step<V> {
    @Override
    public int level() {
      return value.level();
    }

    @Override
    public V values() {
      return decoder.apply(value);
    }

    @Override
    public String toString() {
      return name + " at level " + level();
    }
  }

  Runner<C> runner() {
    return runner;
  }

  @Override
  public C encrypt(V values) {
    return encrypt(scheme.encode(values));
  }

  @Override
  public C encrypt(Plaintext plaintext) {
    return encrypt(plaintext, rules.freshLevel(), rules.scale(rules.freshLevel()));
  }

  @Override
  public C encrypt(Plaintext plaintext, int level, double scale) {
    Plain plain = runner.cells.plain(plaintext);
    Shape fresh =
        rules.fresh(Fingerprints.NONE, level, scale, plain.asInput(), rules.publicKeyError());
    return runner.run("encrypt", on -> on.relabel(on.trivial(plain, level, scale), fresh));
  }

  @Override
  public V decrypt(C ciphertext) {
    Value value = runner.cells.value(ciphertext);
    rules.requireUnwrapped(value.shape(), parts.apply(value).rootMeanSquare());
    return decoder.apply(value);
  }

  @Override
  public int depth() {
    return depth.get();
  }

  @Override
  public KeyRequest keyRequest() {
    return log.request();
  }
}
