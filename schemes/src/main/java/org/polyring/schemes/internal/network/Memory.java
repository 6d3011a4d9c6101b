package org.polyring.schemes.internal.network;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.polyring.schemes.internal.lookup.Lookup;
import org.polyring.schemes.internal.network.Source.Input;
import org.polyring.schemes.internal.network.Source.Node;
import org.polyring.torus.Bootstrapping;
import org.polyring.torus.Torus;

/** The words of a running network's sources, and the linear work on both sides of each lookup. */
final class Memory {
  private final Encoding encoding;
  private final Torus torus;
  private final Map<Source, long[]> results = new HashMap<>();
  private final Map<List<Integer>, long[]> testPolynomials = new HashMap<>();

  Memory(Encoding encoding) {
    this.encoding = encoding;
    torus = Torus.of(encoding.ring());
  }

  long[] words(Source source) {
    return source instanceof Input input
        ? input.words
        : Objects.requireNonNull(results.get(source));
  }

  Lookup lookup(Node node) {
    Wire x = node.argument;
    int factor = node.table.factor();
    long[] sum = new long[encoding.dimension() + 1];
    move(sum, 2L * factor * (x.constant() - x.smallest()) + node.table.offset());
    x.terms()
        .forEach(
            (source, weight) -> torus.multiplyAdd(words(source), (long) weight * factor, sum, sum));
    return new Lookup(sum, testPolynomials.computeIfAbsent(node.table.entries(), this::polynomial));
  }

  private long[] polynomial(List<Integer> entries) {
    long[] encoded =
        entries.stream().mapToLong(halves -> halves * (encoding.step() / 2)).toArray();
    return Bootstrapping.testPolynomial(encoding.ring(), encoded).array(0);
  }

  void store(List<Node> nodes, List<long[]> answers) {
    for (int i = 0; i < nodes.size(); i++) {
      move(answers.get(i), nodes.get(i).table.bias());
      results.put(nodes.get(i), answers.get(i));
    }
  }

  void forget(Node node) {
    results.remove(node);
  }

  private void move(long[] words, long halfSteps) {
    int body = encoding.dimension();
    words[body] = torus.reduce(words[body] + halfSteps * (encoding.step() / 2));
  }
}
