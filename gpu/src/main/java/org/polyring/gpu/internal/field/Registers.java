package org.polyring.gpu.internal.field;

import java.util.List;
import java.util.stream.IntStream;
import org.polyring.gpu.internal.shader.Shader;
import org.polyring.gpu.internal.shader.Words;

/** Residues of one thread that branches and loops may assign. They start as zero, and never pass one bound. */
public final class Registers {
  private final Field field;
  private final Words words;
  private final int count;
  private final double bound;

  public Registers(Shader shader, Field field, int count, double bound) {
    this.field = field;
    this.words = shader.privateWords(count);
    this.count = count;
    this.bound = bound;
    for (int i = 0; i < count; i++) {
      words.set(i, shader.u64(0));
    }
  }

  public List<Residue> get() {
    return IntStream.range(0, count)
        .mapToObj(i -> new Residue(words.get(i), bound))
        .toList();
  }

  public void add(List<Residue> terms) {
    List<Residue> held = get();
    set(IntStream.range(0, count)
        .mapToObj(i -> field.plus(held.get(i), terms.get(i)))
        .toList());
  }

  public void set(List<Residue> values) {
    for (int i = 0; i < count; i++) {
      words.set(i, field.atMost(values.get(i), bound).bits());
    }
  }
}
