package org.polyring.ir.internal.run;

/**
 * What one step does at run time. It changes no input, and unless its step is marked as retaining,
 * its result is {@link Call#out} or a new object that shares nothing with an input. An insert is the
 * exception: it may write to a tensor that nothing else refers to.
 */
@FunctionalInterface
public interface Kernel {
  /** The result of a step that has none. */
  Object NOTHING = new Object[0];

  /** Returns the result, or an {@code Object[]} of several. */
  Object run(Call call);
}
