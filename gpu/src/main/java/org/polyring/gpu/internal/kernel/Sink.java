package org.polyring.gpu.internal.kernel;

import java.util.List;
import java.util.stream.IntStream;
import org.polyring.gpu.internal.field.Field;
import org.polyring.gpu.internal.field.Residue;
import org.polyring.gpu.internal.shader.Shader;
import org.polyring.gpu.internal.shader.Table;

/** What a {@link Pass} does with its entries. The first argument of each is the result. */
public enum Sink {
  /** Stores canonical words. */
  WORDS(""),
  /** Leaves them for the other pass, unreduced. */
  BETWEEN(""),
  /** Adds k·x, and stores words. It also takes a table of k's factor for each limb, and x. */
  QUOTIENT(", division");

  interface Writer {
    void write(Tile tile, List<Residue> entries);
  }

  final String label;

  Sink(String label) {
    this.label = label;
  }

  /** Declares this sink's arguments. */
  Writer declare(Shader shader) {
    Rows out = Rows.of(shader);
    if (this != QUOTIENT) {
      return this == WORDS
          ? (tile, entries) -> tile.store(out, entries)
          : (tile, entries) -> tile.storeBetween(out, entries);
    }
    Table factors = shader.arguments().table();
    Rows dividend = Rows.of(shader);
    return (tile, entries) -> {
      Field.Factor k = tile.field.factor(factors, shader.group(1));
      List<Residue> x = tile.residues(dividend, tile.place());
      tile.store(
          out,
          IntStream.range(0, Tile.REGISTERS)
              .mapToObj(r -> tile.field.plus(k.times(x.get(r)), entries.get(r)))
              .toList());
    };
  }
}
