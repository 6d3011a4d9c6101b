package org.polyring.gpu.internal.engine;

import java.util.function.Consumer;
import org.polyring.gpu.internal.kernel.Sink;
import org.polyring.gpu.internal.vulkan.Dispatch;
import org.polyring.gpu.internal.vulkan.Span;

/** A {@link Sink}, its result, and what gives a dispatch its further arguments. */
public record Output(Sink sink, Span rows, Consumer<Dispatch> arguments) {
  public static Output of(Span rows) {
    return new Output(Sink.WORDS, rows, call -> {});
  }

  static Output between(Span rows) {
    return new Output(Sink.BETWEEN, rows, call -> {});
  }
}
