package org.polyring.circuits.internal.program;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import org.polyring.circuits.internal.program.Instruction.Kernel;
import org.polyring.schemes.KeyRequest;
import org.polyring.schemes.ckks.Ckks;
import org.polyring.schemes.ckks.CkksCiphertext;
import org.polyring.schemes.ckks.CkksEvaluator;

/**
 * Runs a plan on ciphertexts. It keeps the encoded constants for the next run, as far as they fit half of
 * the heap that the plan leaves. Thread-safe.
 */
public final class Machine {
  public final Plan plan;
  public final Ckks scheme;
  public final KeyRequest keyRequest;
  public final long heapBytes;

  private final boolean[] keeps;
  private final Map<Integer, Kernel> kernels = new ConcurrentHashMap<>();

  /** For each line, the fraction of the work that is done after it. */
  private final double[] done;

  public Machine(Plan plan) {
    this.plan = plan;
    scheme = plan.parameters().scheme();
    keyRequest = plan.keyRequest();
    heapBytes = plan.heapBytes();
    keeps = new boolean[plan.places().size()];
    done = new double[keeps.length];
    long spare = (Runtime.getRuntime().maxMemory() - heapBytes) / 2;
    double total = plan.work(), work = 0;
    for (int i = 0; i < keeps.length; i++) {
      keeps[i] = plan.constantBytes(i) <= Math.max(0, spare);
      spare -= keeps[i] ? plan.constantBytes(i) : 0;
      work += plan.work(i);
      done[i] = total == 0 ? 0 : Math.min(1, work / total);
    }
  }

  /** Refuses a run that the heap cannot hold, before any of it is made. */
  public void requireHeap() {
    if (heapBytes > Runtime.getRuntime().maxMemory()) {
      throw new IllegalStateException(
          "the circuit takes a heap of %d MB, but it has %d MB; raise -Xmx, or plan it with Options.maxHeap"
              .formatted(heapBytes >> 20, Runtime.getRuntime().maxMemory() >> 20));
    }
  }

  /** The outputs' ciphertexts. After each line it reports the name of its step and the fraction done. */
  public List<CkksCiphertext> run(
      CkksEvaluator on, List<CkksCiphertext> inputs, BiConsumer<String, Double> progress) {
    Program program = plan.program();
    List<CkksCiphertext> results = program.run(inputs, program.outputRegisters(), (i, operands) -> {
      CkksCiphertext result = kernel(i).apply(on, atLevel(on, operands, plan.level(i)));
      if (plan.places().get(i).bootstraps()) {
        // The plan has bounded the error, so no imaginary parts are needed to show it.
        result =
            on.bootstrapper().bootstrapReal(withinLimit(on, result), on.steps().newCiphertext());
      }
      if (i >= inputs.size()) {
        progress.accept(program.names().get(program.lines().get(i).step()), done[i]);
      }
      return result;
    });
    List<CkksCiphertext> outputs = atLevel(on, results, plan.parameters().lowestLevel()).stream()
        .map(result -> withinLimit(on, result))
        .toList();
    progress.accept("the outputs", 1.0);
    return outputs;
  }

  private Kernel kernel(int line) {
    Instruction instruction = plan.program().lines().get(line).instruction();
    return keeps[line]
        ? kernels.computeIfAbsent(line, i -> instruction.prepare(scheme))
        : instruction.prepare(scheme);
  }

  /** An operand that occurs twice stays one, so that a square is known as such. */
  private static List<CkksCiphertext> atLevel(
      CkksEvaluator on, List<CkksCiphertext> operands, int level) {
    Map<CkksCiphertext, CkksCiphertext> lowered = new ConcurrentHashMap<>();
    return operands.stream()
        .map(x -> x.level() == level ? x : lowered.computeIfAbsent(x, y -> on.toLevel(y, level)))
        .toList();
  }

  /** The plan has proved what the scheme's coarser ranges cannot. */
  private static CkksCiphertext withinLimit(CkksEvaluator on, CkksCiphertext x) {
    return on.assume(x, -Slots.LIMIT, Slots.LIMIT);
  }
}
