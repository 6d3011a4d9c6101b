package org.polyring.bench.worker;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A loaded problem.
 *
 * @param operation what is timed; its operands are already in the library's own form
 * @param result the answer to the problem as it was loaded, asked for after an operation
 * @param variants other jobs that share this one's set-up, by name
 * @param keys the evaluation keys, for a row that compares their size
 */
record Job(
    Runnable operation,
    Supplier<Stream<?>> result,
    Map<String, Job> variants,
    @Nullable Stored keys) {

  Job(Runnable operation, Supplier<Stream<?>> result) {
    this(operation, result, Map.of(), null);
  }

  /** A job whose operation returns a value, from which {@code open} takes the answer. */
  static <T> Job of(Supplier<T> operation, Function<T, Stream<?>> open) {
    var last = new Latest<>(operation);
    return new Job(last, () -> open.apply(last.value()));
  }

  /** The twin is another way to the same result, for a row that sets Polyring against itself. */
  Job withTwin(Job other) {
    return withVariant("twin", other);
  }

  Job withVariant(String name, Job other) {
    var all = new HashMap<>(variants);
    all.put(name, other);
    return new Job(operation, result, all, keys);
  }

  Job variant(String name) {
    return Objects.requireNonNull(variants.get(name), () -> "the job has no variant " + name);
  }

  Job withKeys(Stored stored) {
    return new Job(operation, result, variants, stored);
  }

  static Stream<Double> reals(double[]... parts) {
    return Stream.of(parts).flatMapToDouble(DoubleStream::of).boxed();
  }
}
