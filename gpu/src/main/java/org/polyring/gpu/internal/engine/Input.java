package org.polyring.gpu.internal.engine;

import java.util.function.Consumer;
import org.polyring.gpu.internal.kernel.Source;
import org.polyring.gpu.internal.vulkan.Dispatch;
import org.polyring.gpu.internal.vulkan.Span;

/** A {@link Source}, and what gives a dispatch its arguments. */
public record Input(Source source, Consumer<Dispatch> arguments) {
  public static Input of(Span rows) {
    return new Input(Source.WORDS, call -> call.rows(rows));
  }

  static Input between(Span rows) {
    return new Input(Source.BETWEEN, call -> call.rows(rows));
  }

  static Input product(Span a, Span b) {
    return new Input(Source.PRODUCT, call -> call.passes(2).rows(a, b));
  }
}
