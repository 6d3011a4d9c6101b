package org.polyring.ir.internal.scheme;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.polyring.ir.internal.model.Cells;
import org.polyring.ir.internal.model.Op;
import org.polyring.schemes.Ciphertext;
import org.polyring.schemes.NoiseException;

/** What the steps of one call work with. */
public final class Session {
  /** A run of the index arithmetic alone, in which every ciphertext is undefined. */
  public static final Session SURVEY = new Session(null, (op, nanos, bitsLeft) -> {});

  /** Is told of each step that gives a ciphertext. */
  public interface Observer {
    void stepDone(Op op, long nanos, double bitsLeft);
  }

  private final @Nullable Backend<?> backend;
  private final Observer observer;

  public Session(@Nullable Backend<?> backend, Observer observer) {
    this.backend = backend;
    this.observer = observer;
  }

  public boolean isSurvey() {
    return backend == null;
  }

  /** Runs one step of an op. Whatever it refuses becomes a fault of that op. */
  public Object run(Op op, Function<Backend<?>, Object> step) {
    if (backend == null) {
      return Cells.UNDEFINED;
    }
    long start = System.nanoTime();
    Object result;
    try {
      result = step.apply(backend);
    } catch (NoiseException e) {
      // The advice after the semicolon names the builder's settings, which a program does not have.
      throw op.refusal(
          "outgrows the program's parameters, so compile it with larger ones: %s",
          String.valueOf(e.getMessage()).replaceFirst(";.*", ""));
    }
    if (result instanceof Ciphertext ciphertext) {
      observer.stepDone(op, System.nanoTime() - start, backend.bitsLeft(ciphertext));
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
