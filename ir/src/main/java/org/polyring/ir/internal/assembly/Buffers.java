package org.polyring.ir.internal.assembly;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.polyring.ir.internal.run.Step;

/** The buffer that each step writes into. Values whose lives do not overlap share one. */
final class Buffers {
  private final Lifetimes lifetimes;
  private final int[] numbers;
  private final Set<Integer> secret = new HashSet<>();

  /** For each shape, the buffers that are free at the place that the walk has reached. */
  private final Map<Object, Deque<Integer>> free = new HashMap<>();

  private int count;

  private Buffers(Sequence sequence, int size, Lifetimes lifetimes) {
    this.lifetimes = lifetimes;
    this.numbers = new int[size];
    Arrays.fill(numbers, Step.NO_BUFFER);
    walk(sequence);
  }

  static Buffers assign(Sequence sequence, int size, Lifetimes lifetimes) {
    return new Buffers(sequence, size, lifetimes);
  }

  int count() {
    return count;
  }

  /** Returns the number of an instruction's buffer, or {@link Step#NO_BUFFER}. */
  int of(Instruction instruction) {
    return numbers[instruction.number];
  }

  /** Returns the buffers that hold a secret at some time. */
  Set<Integer> secret() {
    return Set.copyOf(secret);
  }

  private void walk(Sequence sequence) {
    for (Instruction instruction : sequence.instructions()) {
      instruction.regions().forEach(this::walk);
      // The engine lets out be an operand, so a step may take the buffer that it frees.
      lifetimes.deadAfter(instruction).forEach(this::release);
      Target target = instruction.memory.target();
      if (target != null && target.isReusable() && !lifetimes.escapes(instruction)) {
        take(instruction, target);
      }
    }
  }

  private void take(Instruction instruction, Target target) {
    Deque<Integer> candidates = free(target);
    int buffer = candidates.isEmpty() ? count++ : candidates.pop();
    numbers[instruction.number] = buffer;
    if (instruction.result.secret()) {
      secret.add(buffer);
    }
  }

  private void release(Instruction value) {
    if (of(value) != Step.NO_BUFFER) {
      free(requireNonNull(value.memory.target())).push(of(value));
    }
  }

  private Deque<Integer> free(Target target) {
    return free.computeIfAbsent(target.shape(), unused -> new ArrayDeque<>());
  }
}
