package org.polyring.gpu.internal.field;

import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.polyring.gpu.internal.shader.Shader;
import org.polyring.gpu.internal.shader.U32;
import org.polyring.gpu.internal.shader.Words;

/** Sums side by side, whose number of terms only the running shader knows. They are reduced as seldom as their bounds allow. */
public final class Sums {
  /** A sum has a term for each limb, and no basis has more limbs than this. */
  private static final int MAX_TERMS = 512;

  private final Shader shader;
  private final Field field;
  private final Words words;
  private final int width;

  /** The bound between two turns of the loop. */
  private double bound;

  private Sums(Shader shader, Field field, int width) {
    this.shader = shader;
    this.field = field;
    this.words = shader.privateWords(width);
    this.width = width;
    for (int i = 0; i < width; i++) {
      words.set(i, shader.u64(0));
    }
  }

  /** The sums of so many terms each. The function gives one term of each sum. */
  public static List<Residue> of(
      Shader shader, Field field, int width, U32 count, Function<U32, List<Residue>> terms) {
    var sums = new Sums(shader, field, width);
    shader.loop(count, turn -> sums.add(turn, terms.apply(turn)));
    return sums.values(sums.bound);
  }

  private void add(U32 turn, List<Residue> any) {
    double limit = field.limit(), rest = field.folded(limit);
    List<Residue> terms =
        any.stream().map(term -> field.atMost(term, limit - rest)).toList();
    double each = terms.stream().mapToDouble(Residue::bound).max().orElseThrow();
    // So many terms fit on top of what a reduction leaves.
    int run = Integer.highestOneBit((int) Math.min(MAX_TERMS, (limit - rest) / each));
    bound = run == MAX_TERMS ? run * each : rest + (run - 1) * each;
    List<Residue> held = values(bound);
    for (int i = 0; i < width; i++) {
      words.set(i, field.sum(held.get(i), terms.get(i)).bits());
    }
    if (run < MAX_TERMS) {
      shader.when(turn.plus(1).and(run - 1).isZero(), () -> {
        List<Residue> full = values(limit);
        for (int i = 0; i < width; i++) {
          words.set(i, field.fold(full.get(i)).bits());
        }
      });
    }
  }

  private List<Residue> values(double below) {
    return IntStream.range(0, width)
        .mapToObj(i -> new Residue(words.get(i), below))
        .toList();
  }
}
