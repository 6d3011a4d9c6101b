package org.polyring.ir.internal.assembly;

import java.util.ArrayList;
import java.util.List;
import org.polyring.ir.internal.run.Block;
import org.polyring.ir.internal.run.Invocation;
import org.polyring.ir.internal.run.Routine;
import org.polyring.ir.internal.run.Slot;
import org.polyring.ir.internal.run.Step;

/** Turns a schedule into the steps of a routine, with their slots and buffers. */
public final class Assembler {
  private final Lifetimes lifetimes;
  private final Sharing sharing;
  private final Slots slots;
  private final Buffers buffers;

  private Assembler(Lifetimes lifetimes, Sharing sharing, Slots slots, Buffers buffers) {
    this.lifetimes = lifetimes;
    this.sharing = sharing;
    this.slots = slots;
    this.buffers = buffers;
  }

  /**
   * Runs the prologue, and fills a routine with the body.
   *
   * @param resultsAreCopied whether the caller copies polynomials, which may then stay in buffers
   */
  public static void assemble(Schedule schedule, boolean resultsAreCopied, Routine routine) {
    var once = new Routine(routine.name(), routine.source());
    plan(List.of(), schedule.prologue(), schedule.size(), false)
        .fill(once, schedule.prologue(), List.of(), List.of());
    List<Object> values = once.run(new Invocation(text -> {}, null), new Object[0], List::of);

    List<Instruction> constants = schedule.prologue().results();
    plan(constants, schedule.body(), schedule.size(), resultsAreCopied)
        .fill(routine, schedule.body(), constants, values);
  }

  private static Assembler plan(
      List<Instruction> constants, Sequence sequence, int size, boolean resultsAreCopied) {
    Lifetimes lifetimes = Lifetimes.find(sequence, size, resultsAreCopied);
    Sharing sharing = Sharing.find(sequence);
    Slots slots = Slots.assign(constants, sequence, size);
    Buffers buffers = Buffers.assign(sequence, size, lifetimes);
    return new Assembler(lifetimes, sharing, slots, buffers);
  }

  private void fill(
      Routine routine, Sequence sequence, List<Instruction> constants, List<Object> values) {
    routine.fill(
        block(sequence),
        new Routine.Layout(
            slots.count(), slots.of(constants), values, buffers.count(), buffers.secret()));
  }

  private Block block(Sequence sequence) {
    var steps = new ArrayList<Step>(sequence.instructions().size());
    sequence.instructions().forEach(instruction -> steps.add(step(instruction)));
    return new Block(
        slots.of(sequence.parameters()),
        steps,
        slots.of(sequence.results()),
        slots.of(sharing.atEnd(sequence)));
  }

  private Step step(Instruction instruction) {
    var regions = new ArrayList<Block>();
    instruction.regions().forEach(region -> regions.add(block(region)));
    Target target = instruction.memory.target();
    var storage = new Step.Storage(
        instruction.memory.retains(),
        slots.of(sharing.before(instruction)),
        deadSlots(instruction),
        buffers.of(instruction),
        target == null ? null : target.fresh());
    return new Step(
        instruction.work, slots.of(instruction), slots.of(instruction.inputs()), regions, storage);
  }

  /** Returns the slots of the objects that a frame lets go of after an instruction. */
  private List<Integer> deadSlots(Instruction instruction) {
    var dead = new ArrayList<Integer>();
    for (Instruction value : lifetimes.deadAfter(instruction)) {
      Slot first = slots.of(value);
      for (int i = 0; i < Slots.width(value) && !first.word(); i++) {
        dead.add(first.index() + i);
      }
    }
    return dead;
  }
}
