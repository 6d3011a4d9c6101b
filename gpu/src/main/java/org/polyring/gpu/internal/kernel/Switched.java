package org.polyring.gpu.internal.kernel;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.polyring.gpu.internal.field.Field;
import org.polyring.gpu.internal.field.Registers;
import org.polyring.gpu.internal.field.Residue;
import org.polyring.gpu.internal.shader.Shader;
import org.polyring.gpu.internal.shader.U32;

/** What a {@link KeyProduct} switches: a polynomial x, and an addend for each column of the key. */
public enum Switched {
  /** The arguments are x, and each addend with its number of limbs, which may be 0. */
  PARTS,
  /** The arguments are two ciphertexts, whose product's three polynomials are computed where they are read. */
  PRODUCT;

  /** Reads them for a tile of evaluations. */
  interface Reader {
    /** Only in a limb of Q. */
    List<Residue> x(Tile tile);

    /** In any limb; it is zero in those that it lacks. */
    List<Residue> addend(Tile tile, int column);
  }

  Reader declare(Shader shader, U32 limbsOfQ) {
    return this == PARTS ? parts(shader) : product(shader, limbsOfQ);
  }

  private static Reader parts(Shader shader) {
    Rows x = Rows.of(shader);
    List<Rows> addends = new ArrayList<>();
    List<U32> limbs = new ArrayList<>();
    for (int column = 0; column < 2; column++) {
      addends.add(Rows.of(shader));
      limbs.add(shader.arguments().number());
    }
    return new Reader() {
      @Override
      public List<Residue> x(Tile tile) {
        return tile.residues(x, tile.place());
      }

      @Override
      public List<Residue> addend(Tile tile, int column) {
        var addend = new Registers(shader, tile.field, Tile.REGISTERS, 1);
        shader.when(
            shader.group(1).isBelow(limbs.get(column)),
            () -> addend.set(tile.residues(addends.get(column), tile.place())));
        return addend.get();
      }
    };
  }

  private static Reader product(Shader shader, U32 limbsOfQ) {
    Rows a = Rows.of(shader), b = Rows.of(shader);
    return new Reader() {
      @Override
      public List<Residue> x(Tile tile) {
        return polynomial(tile, 2);
      }

      @Override
      public List<Residue> addend(Tile tile, int column) {
        var addend = new Registers(shader, tile.field, Tile.REGISTERS, tile.field.limit());
        shader.when(shader.group(1).isBelow(limbsOfQ), () -> addend.set(polynomial(tile, column)));
        return addend.get();
      }

      /** The driver drops the loads that a polynomial does not use. */
      private List<Residue> polynomial(Tile tile, int k) {
        Field field = tile.field;
        List<Residue> a0 = part(tile, a, 0), a1 = part(tile, a, 1);
        List<Residue> b0 = part(tile, b, 0), b1 = part(tile, b, 1);
        return IntStream.range(0, Tile.REGISTERS)
            .mapToObj(r -> Tensor.coefficient(
                field, List.of(a0.get(r), a1.get(r)), List.of(b0.get(r), b1.get(r)), k))
            .toList();
      }

      private List<Residue> part(Tile tile, Rows ciphertext, int i) {
        return tile.residues(ciphertext, tile.place().inPolynomial(shader.u32(i)));
      }
    };
  }
}
