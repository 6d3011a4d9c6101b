package org.polyring.ir.internal.lower;

import java.util.ArrayList;
import java.util.List;

/** The nodes of a function's body or of a region, each after its inputs. */
public final class Scope {
  final List<Node> parameters = new ArrayList<>();
  final List<Node> results = new ArrayList<>();
  List<Node> nodes = new ArrayList<>();

  /** The results that are tensors with another reference; see {@link Sharing}. */
  List<Node> shared = List.of();

  /** Whether nodes are still being added, so that later nodes may use those in it. */
  boolean open = true;

  /** Whether a variable value decides if it runs, or how often. */
  boolean variable;

  Scope() {}
}
