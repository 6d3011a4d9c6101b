package org.polyring.ir.internal.scheme;

import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.polyring.internal.syntax.Source;
import org.polyring.ir.internal.model.Op;
import org.polyring.ir.internal.run.Call;
import org.polyring.schemes.Ciphertext;
import org.polyring.schemes.NoiseException;

/** What the steps of one call work with. */
public final class Session {
  /** Is told of each step that gives a ciphertext. */
  public interface Observer {
    void stepDone(Op op, long nanos, double bitsLeft);
  }

  private final Machine machine;
  private final Observer observer;
  private final @Nullable Lookahead lookahead;

  public Session(Machine machine) {
    this(machine, (op, nanos, bitsLeft) -> {});
  }

  public Session(Machine machine, Observer observer) {
    this(machine, observer, null);
  }

  private Session(Machine machine, Observer observer, @Nullable Lookahead lookahead) {
    this.machine = machine;
    this.observer = observer;
    this.lookahead = lookahead;
  }

  /**
   * Returns a session for one call, which must {@link #finish}. It runs independent ops side by side if
   * the scheme has an executor.
   */
  public Session sideBySide(Source source) {
    return machine instanceof Backend<?, ?> backend
        ? backend
            .executor()
            .map(executor ->
                new Session(machine, observer, new Lookahead(backend, observer, source, executor)))
            .orElse(this)
        : this;
  }

  /** Runs the steps that still wait. */
  public void finish() {
    if (lookahead != null) {
      lookahead.finish();
    }
  }

  public Machine machine() {
    return machine;
  }

  /** Runs one step of an op now. Whatever it refuses becomes a fault of that op. */
  public Object run(Op op, Function<Machine, Object> step) {
    finish();
    long start = System.nanoTime();
    Object result = attempt(op, () -> step.apply(machine));
    if (result instanceof Ciphertext ciphertext) {
      observer.stepDone(op, System.nanoTime() - start, machine.bitsLeft(ciphertext));
    }
    return result;
  }

  /** Runs a step that writes into a ciphertext, now or later. Its result is for {@link #defined}. */
  public Object submit(Op op, Call call, Function<Ciphertext, Ciphertext> step) {
    return lookahead == null
        ? run(op, on -> step.apply((Ciphertext) call.out()))
        : lookahead.add(op, call, out -> attempt(op, () -> step.apply(out)));
  }

  private static <T> T attempt(Op op, Supplier<T> step) {
    try {
      return step.get();
    } catch (NoiseException e) {
      // The remedy names the builder's settings, which a program does not have.
      throw op.refusal(
          "outgrows the program's parameters, so compile it with larger ones: %s", e.reason());
    }
  }

  /** Waits for a value, or refuses one that came out of a tensor's place where none was put. */
  public static <T> T defined(Object given, Class<T> kind) {
    Object value = given instanceof Lookahead.Pending pending ? pending.get() : given;
    if (!kind.isInstance(value)) {
      throw new IllegalArgumentException(
          "a value is an element of a tensor that nothing has stored");
    }
    return kind.cast(value);
  }
}
