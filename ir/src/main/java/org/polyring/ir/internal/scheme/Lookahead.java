package org.polyring.ir.internal.scheme;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.polyring.internal.Workers;
import org.polyring.internal.syntax.Source;
import org.polyring.ir.internal.model.Op;
import org.polyring.ir.internal.run.Call;
import org.polyring.schemes.Ciphertext;
import org.polyring.schemes.RlweParameters;

/**
 * Runs ops that do not depend on each other side by side, for one call.
 *
 * <p>The program runs ahead of its ciphertexts: a step only joins a queue, and stands in for its result.
 * When the queue is full or a result is needed, the oldest step runs, together with steps of its kind
 * whose operands are ready. Those take equally long, so no thread waits for another. Results, faults and
 * what the observer hears are those of one thread.
 */
final class Lookahead {
  /** How many steps wait for each that may run at once. */
  private static final int DEPTH = 32;

  /** About how many ciphertexts' memory the largest op works in, or the results that wait for it take. */
  private static final int WORKING_CIPHERTEXTS = 64;

  /** A step, and so also the ciphertext that it will give. */
  final class Pending {
    private final Op op;
    private final List<Pending> operands = new ArrayList<>();
    private @Nullable Function<Ciphertext, Ciphertext> work;

    /** The step whose result nothing reads after this one. */
    private @Nullable Pending outlived;

    private @Nullable Ciphertext out;
    private @Nullable Ciphertext result;
    private @Nullable IllegalArgumentException refusal;
    private long nanos;

    private Pending(Op op, Function<Ciphertext, Ciphertext> work) {
      this.op = op;
      this.work = work;
    }

    Ciphertext get() {
      while (result == null) {
        retireOldest();
      }
      return result;
    }

    private boolean isReady() {
      return work != null && operands.stream().allMatch(operand -> operand.result != null);
    }

    private void run() {
      long start = System.nanoTime();
      try {
        result = requireNonNull(work).apply(requireNonNull(out));
      } catch (IllegalArgumentException e) {
        refusal = e;
      }
      nanos = System.nanoTime() - start;
      work = null;
      operands.clear();
    }
  }

  private final Backend<?, ?> backend;
  private final Session.Observer observer;
  private final Source source;
  private final Workers workers;
  private final int width;
  private final Deque<Pending> queue = new ArrayDeque<>();

  /** For each buffer of the program, the last step that would have written into it. */
  private final IdentityHashMap<Object, Pending> tenants = new IdentityHashMap<>();

  /** Ciphertexts that nothing reads any more, whose memory serves again. */
  private final Deque<Ciphertext> spare = new ArrayDeque<>();

  Lookahead(Backend<?, ?> backend, Session.Observer observer, Source source, Executor executor) {
    this.backend = backend;
    this.observer = observer;
    this.source = source;
    this.workers = Workers.with(executor);
    RlweParameters parameters = backend.parameters();
    long bytes = 2L * parameters.primes().length * parameters.degree() * Long.BYTES;
    long affordable = Runtime.getRuntime().maxMemory() / 4 / (WORKING_CIPHERTEXTS * bytes);
    this.width =
        (int) Math.max(1, Math.min(Runtime.getRuntime().availableProcessors(), affordable));
  }

  /** Queues a step, whose work gets a ciphertext to write into. */
  Pending add(Op op, Call call, Function<Ciphertext, Ciphertext> work) {
    var step = new Pending(op, work);
    for (int i = 0; i < call.count(); i++) {
      if (call.value(i) instanceof Pending operand) {
        step.operands.add(operand);
      }
    }
    step.outlived = call.reusesOut() ? tenants.put(call.out(), step) : null;
    queue.add(step);
    if (queue.size() >= DEPTH * width) {
      retireOldest();
    }
    return step;
  }

  void finish() {
    while (!queue.isEmpty()) {
      retireOldest();
    }
  }

  private void retireOldest() {
    Pending oldest = queue.element();
    if (oldest.work != null) {
      List<Pending> batch = queue.stream()
          .filter(step -> step.op.is(oldest.op.name()) && step.isReady())
          .limit(width)
          .toList();
      batch.forEach(step -> step.out = spare.isEmpty() ? backend.newCiphertext() : spare.pop());
      workers.forEach(batch.size(), i -> batch.get(i).run());
    }
    if (oldest.refusal != null) {
      throw source.error(oldest.op.offset(), String.valueOf(oldest.refusal.getMessage()));
    }
    queue.remove();
    observer.stepDone(oldest.op, oldest.nanos, backend.bitsLeft(oldest.get()));
    if (oldest.outlived != null) {
      spare.push(requireNonNull(oldest.outlived.out));
      oldest.outlived = null;
    }
  }
}
