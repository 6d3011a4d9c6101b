package org.polyring.schemes.internal.network;

import java.util.List;

/** A ciphertext that wires are sums of. Sources are told apart by identity. */
public abstract sealed class Source {
  final double deviation;

  private Source(double deviation) {
    this.deviation = deviation;
  }

  /** A ciphertext that is given. */
  static final class Input extends Source {
    final long[] words;

    Input(long[] words, double deviation) {
      super(deviation);
      this.words = words;
    }
  }

  /** The result of a lookup. */
  static final class Node extends Source {
    final Wire argument;

    /** The function, from the argument's smallest value to its largest. */
    final List<Integer> values;

    final Table table;

    Node(Wire argument, List<Integer> values, Table table, double deviation) {
      super(deviation);
      this.argument = argument;
      this.values = values;
      this.table = table;
    }
  }
}
