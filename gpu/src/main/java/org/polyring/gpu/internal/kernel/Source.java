package org.polyring.gpu.internal.kernel;

import java.util.List;
import java.util.stream.IntStream;
import org.polyring.gpu.internal.field.Residue;
import org.polyring.gpu.internal.shader.Shader;

/** Where a {@link Pass} gets its entries. */
public enum Source {
  /** Rows of canonical words. */
  WORDS(""),
  /** Rows as the other pass has left them. */
  BETWEEN(""),
  /** The product of two such rows of words. */
  PRODUCT("product, "),
  /** A {@link Lift} of digits below 2^50. */
  LIFT("lift, "),
  /** A {@link Lift} of any digits. */
  WIDE_LIFT("lift, ");

  interface Reader {
    List<Residue> read(Tile tile);
  }

  final String label;

  Source(String label) {
    this.label = label;
  }

  /** Declares this source's arguments. */
  Reader declare(Shader shader) {
    if (this == LIFT || this == WIDE_LIFT) {
      return Lift.declare(shader, this == WIDE_LIFT);
    }
    Rows rows = Rows.of(shader);
    if (this == PRODUCT) {
      Rows other = Rows.of(shader);
      return tile -> {
        List<Residue> a = tile.residues(rows, tile.place()), b = tile.residues(other, tile.place());
        return IntStream.range(0, Tile.REGISTERS)
            .mapToObj(r -> tile.field.restored(tile.field.product(a.get(r), b.get(r))))
            .toList();
      };
    }
    return this == WORDS
        ? tile -> tile.residues(rows, tile.place())
        : tile -> tile.between(rows, tile.place());
  }
}
