package org.polyring.ir;

import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The parameters or the results of a cggi function.
 *
 * @param ports null for each that is not encrypted
 */
record TfhePorts(List<@Nullable TfhePort> ports) {
  int size() {
    return ports.size();
  }

  boolean isEncrypted(int position) {
    return ports.get(position) != null;
  }

  TfhePort get(int position) {
    return Objects.requireNonNull(ports.get(position));
  }

  /** Returns the positions of those that are encrypted. */
  List<Integer> encrypted() {
    return IntStream.range(0, size()).filter(this::isEncrypted).boxed().toList();
  }

  int clearCount() {
    return size() - encrypted().size();
  }

  /** Picks from a list that has a value for each. */
  List<Object> select(List<Object> values, boolean encrypted) {
    return IntStream.range(0, size())
        .filter(i -> isEncrypted(i) == encrypted)
        .mapToObj(values::get)
        .toList();
  }

  int digitCount() {
    return stream().mapToInt(TfhePort::digitCount).sum();
  }

  int[] largestDigits() {
    return stream().flatMapToInt(TfhePort::largestDigits).toArray();
  }

  private Stream<TfhePort> stream() {
    return encrypted().stream().map(this::get);
  }
}
