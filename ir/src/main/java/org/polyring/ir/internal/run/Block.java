package org.polyring.ir.internal.run;

import java.util.List;

/** The steps of a body or a region. */
public final class Block {
  static final Block EMPTY = new Block(List.of(), List.of(), List.of(), List.of());

  final Slot[] parameters;
  final Step[] steps;
  /** The steps that have anything to do. */
  final Step[] active;

  final Slot[] results;
  final Slot[] shared;

  /** {@code shared} lists the results that are tensors with another reference. */
  public Block(List<Slot> parameters, List<Step> steps, List<Slot> results, List<Slot> shared) {
    this.parameters = parameters.toArray(Step.NO_SLOTS);
    this.steps = steps.toArray(Step[]::new);
    this.active =
        steps.stream().filter(step -> !Action.keepsBits(step.action)).toArray(Step[]::new);
    this.results = results.toArray(Step.NO_SLOTS);
    this.shared = shared.toArray(Step.NO_SLOTS);
  }
}
