package org.polyring.ir.internal.run;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.polyring.ir.internal.model.Cells;

/** What a kernel sees of one execution of its step. */
public final class Call {
  private final Object[] inputs;
  private final @Nullable Frame frame;
  private final @Nullable Step step;

  /** Runs a kernel that needs nothing but its inputs, while compiling. */
  public Call(Object[] inputs) {
    this(inputs, null, null);
  }

  Call(Object[] inputs, @Nullable Frame frame, @Nullable Step step) {
    this.inputs = inputs;
    this.frame = frame;
    this.step = step;
  }

  public int count() {
    return inputs.length;
  }

  public Object value(int i) {
    return inputs[i];
  }

  /** Returns an input that is a scalar or a tensor. */
  public Cells cells(int i) {
    return (Cells) inputs[i];
  }

  /** Returns an input that is an integer of at most 64 bits, sign-extended. */
  public long word(int i) {
    return cells(i).words(0)[0];
  }

  /** Returns the polynomial to write into, which may be an input. Only the engine needs one. */
  public Object out() {
    Step current = requireNonNull(step);
    return current.fresh == null
        ? Kernel.NOTHING
        : requireNonNull(frame).out(current, current.fresh);
  }

  /** Tells whether {@link #out} serves later steps too, once this one's result is dead. */
  public boolean reusesOut() {
    return requireNonNull(step).buffer != Step.NO_BUFFER;
  }

  /** Runs one of the step's regions. */
  public Object[] run(int region, Object... arguments) {
    return requireNonNull(frame).run(requireNonNull(step).regions[region], arguments);
  }

  /** Returns a kernel's own temporary, after arranging to wipe it if the step sees a secret. */
  public <T> T scratch(T temporary) {
    if (step != null
        && (step.output.secret() || Arrays.stream(step.inputs).anyMatch(Slot::secret))) {
      requireNonNull(frame).invocation.wipeLater(temporary);
    }
    return temporary;
  }

  public void print(String text) {
    requireNonNull(frame).invocation.output.accept(text);
  }

  /** Returns what the caller from outside gave this call to work with, such as keys. */
  public <T> T context(Class<T> kind) {
    return kind.cast(requireNonNull(requireNonNull(frame).invocation.context));
  }

  /** Returns a value that lasts for one call from outside, and makes it at its first use. */
  public Object global(Object key, Supplier<Object> initial) {
    return requireNonNull(frame).invocation.globals.computeIfAbsent(key, unused -> initial.get());
  }

  /** Calls a routine with this step's inputs. */
  public Object[] invoke(Routine routine, int levels) {
    return requireNonNull(frame).invocation.call(routine, levels, inputs);
  }
}
