package org.polyring.gpu.internal.kernel;

import org.polyring.gpu.internal.shader.Shader;
import org.polyring.gpu.internal.shader.U64;
import org.polyring.gpu.internal.shader.U64.Pair;
import org.polyring.gpu.internal.shader.Words;

/** A running sum of products that stays below q·2^64, and so needs one reduction in all. */
final class Sum {
  private final Field field;
  private final Words words;
  private final boolean folds;

  /** Starts from a residue. At most {@code terms} products may follow. */
  Sum(Shader shader, Field field, U64 start, int terms) {
    this.field = field;
    this.words = shader.privateWords(2);
    this.folds = terms > Field.MAX_PRODUCTS;
    set(new Pair(start, shader.u64(0)));
  }

  /** Adds the product of a word below 2^61 and a residue. */
  void add(U64 word, U64 residue) {
    Pair sum = field.accumulate(value(), word, residue);
    set(folds ? field.fold(sum) : sum);
  }

  Pair value() {
    return new Pair(words.get(0), words.get(1));
  }

  private void set(Pair sum) {
    words.set(0, sum.low());
    words.set(1, sum.high());
  }
}
