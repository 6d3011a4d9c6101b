package org.polyring.gpu.internal.kernel;

import java.util.ArrayList;
import java.util.List;
import org.polyring.gpu.internal.field.Field;
import org.polyring.gpu.internal.field.Residue;
import org.polyring.gpu.internal.shader.Shader;
import org.polyring.gpu.internal.shader.U32;

/** The butterflies of the negacyclic transform on one tile. */
final class Stages {
  private interface Butterfly {
    List<Residue> apply(Residue x, Residue y);
  }

  private final Shader shader;
  private final Tile tile;
  private final Field field;
  private final Twiddles twiddles;

  Stages(Shader shader, Tile tile, Twiddles twiddles) {
    this.shader = shader;
    this.tile = tile;
    this.field = tile.field;
    this.twiddles = twiddles;
  }

  /** Takes the entries through all the tile's stages, and leaves it in the layout of the last. */
  List<Residue> apply(List<Residue> first) {
    List<Residue> entries = first;
    for (int step = 0; step < tile.high - tile.low; step++) {
      int bit = tile.inverse ? tile.low + step : tile.high - 1 - step, layout = tile.layoutOf(bit);
      entries = stage(tile.inLayout(layout, entries), 1 << (bit - layout), tile.indexBit(bit));
    }
    return entries;
  }

  /** The butterflies between registers that are a gap apart, whose indices differ in one bit. */
  private List<Residue> stage(List<Residue> in, int gap, int bit) {
    List<Residue> out = new ArrayList<>(in);
    for (int first = 0; first < Tile.REGISTERS; first += 2 * gap) {
      Butterfly butterfly = butterfly(first, bit);
      for (int r = first; r < first + gap; r++) {
        List<Residue> results = butterfly.apply(in.get(r), in.get(r + gap));
        out.set(r, results.get(0));
        out.set(r + gap, results.get(1));
      }
    }
    return out;
  }

  /** The butterfly of the block that starts in a register. */
  private Butterfly butterfly(int register, int bit) {
    int blocks = shader.degree() >> (bit + 1), own = tile.offset(register) >> (bit + 1);
    U32 inStage = bit < Tile.REGISTER_BITS
        ? tile.index()
            .shiftRight(Tile.REGISTER_BITS)
            .plus(own << (shader.logDegree() - Tile.REGISTER_BITS))
        : tile.index().shiftRight(bit + 1).plus(own);
    if (!tile.inverse) {
      return forward(twiddles.get(field, inStage.plus(blocks)));
    }
    return blocks > 1
        ? backward(x -> x, twiddles.get(field, shader.u32(2 * blocks - 1).minus(inStage)))
        : backward(twiddles.scale(field), twiddles.scaledTwiddle(field));
  }

  /** Cooley and Tukey's (x + wy, x - wy). */
  private Butterfly forward(Field.Factor w) {
    return (x, y) -> {
      Field.Both both = field.butterfly(x, w.times(y));
      return List.of(both.sum(), both.difference());
    };
  }

  /** Gentleman and Sande's (x + y, (y - x)w), where w is a negated inverse. The last stage scales too. */
  private Butterfly backward(Field.Factor scale, Field.Factor w) {
    return (x, y) -> {
      Field.Both both = field.butterfly(y, x);
      return List.of(scale.times(both.sum()), w.times(both.difference()));
    };
  }
}
