package org.polyring.ir.internal.scheme;

import java.util.function.Function;
import org.polyring.ir.internal.model.Op;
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

  public Session(Machine machine) {
    this(machine, (op, nanos, bitsLeft) -> {});
  }

  public Session(Machine machine, Observer observer) {
    this.machine = machine;
    this.observer = observer;
  }

  public Machine machine() {
    return machine;
  }

  /** Runs one step of an op. Whatever it refuses becomes a fault of that op. */
  public Object run(Op op, Function<Machine, Object> step) {
    long start = System.nanoTime();
    Object result;
    try {
      result = step.apply(machine);
    } catch (NoiseException e) {
      // The remedy names the builder's settings, which a program does not have.
      throw op.refusal(
          "outgrows the program's parameters, so compile it with larger ones: %s", e.reason());
    }
    if (result instanceof Ciphertext ciphertext) {
      observer.stepDone(op, System.nanoTime() - start, machine.bitsLeft(ciphertext));
    }
    return result;
  }

  /** Refuses a value that came out of a tensor's place where none was put. */
  public static <T> T defined(Object value, Class<T> kind) {
    if (!kind.isInstance(value)) {
      throw new IllegalArgumentException(
          "a value is an element of a tensor that nothing has stored");
    }
    return kind.cast(value);
  }
}
