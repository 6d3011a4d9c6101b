package org.polyring.gpu.internal.kernel;

import java.util.List;
import java.util.stream.LongStream;
import org.polyring.gpu.internal.field.Basis;
import org.polyring.gpu.internal.field.Field;
import org.polyring.gpu.internal.field.Registers;
import org.polyring.gpu.internal.field.Residue;
import org.polyring.gpu.internal.shader.Kernel;
import org.polyring.gpu.internal.shader.Shader;
import org.polyring.gpu.internal.shader.Table;
import org.polyring.gpu.internal.shader.U32;
import org.polyring.gpu.internal.shader.U64;

/**
 * A sum of ciphertexts, each times a plaintext. A plaintext in X^k is stored as a {@code CompactPoly}
 * is, with each distinct evaluation once; a full one is in the device's {@link Order}.
 *
 * <p>After those of {@link Pointwise}, the arguments are the number of terms, whether to add to the
 * result, the table of the {@link Layout}, the plaintexts, the result, and {@link #TERMS} ciphertexts.
 */
public record Dot() implements Kernel {
  /** As many as there are bindings left for. */
  public static final int TERMS = 8;

  /** Plaintexts that lie end to end, with a row of one of these lengths for each limb. */
  public record Layout(Basis basis, List<Integer> lengths) {
    /** The word at which a plaintext starts. For their number, the words of all. */
    public int start(int plaintext) {
      return basis.limbs() * lengths.stream().limit(plaintext).reduce(0, Integer::sum);
    }

    /** For each plaintext, its start and the logarithm of its length. */
    public long[] table() {
      LongStream.Builder table = LongStream.builder();
      for (int i = 0; i < lengths.size(); i++) {
        table.add(start(i)).add(Integer.numberOfTrailingZeros(lengths.get(i)));
      }
      return table.build().toArray();
    }
  }

  @Override
  public String label() {
    return "products with plaintexts";
  }

  @Override
  public void write(Shader shader) {
    Pointwise.forEachPlace(shader, (kernel, at) -> {
      Field field = kernel.field(at.limb());
      U32 terms = shader.arguments().number(), adds = shader.arguments().number();
      Table layout = shader.arguments().table(), plaintexts = shader.arguments().table();
      Rows out = Rows.of(shader);
      var products = new Registers(shader, field, 1, field.limit() / 2);
      for (int i = 0; i < TERMS; i++) {
        Rows x = Rows.of(shader);
        Table entry = layout.from(2 * i);
        shader.when(shader.u32(i).isBelow(terms), () -> {
          Residue plain = field.enter(evaluation(shader, plaintexts, entry, at));
          products.add(List.of(field.product(field.enter(x.get(at)), plain)));
        });
      }
      Residue sum = field.restored(products.get().get(0));
      shader.when(
          adds.isZero(),
          () -> out.set(at, field.leave(sum)),
          () -> out.set(at, field.leave(field.plus(sum, field.enter(out.get(at))))));
    });
  }

  private static U64 evaluation(Shader shader, Table plaintexts, Table entry, Place at) {
    U32 logLength = entry.number(1), logRepeats = shader.u32(shader.logDegree()).minus(logLength);
    U32 compact = Order.index(shader, at.position()).shiftRight(logRepeats);
    U32 row = entry.number(0).plus(at.limb().shiftLeft(logLength));
    return plaintexts.word(row.plus(at.position().where(logRepeats.isZero(), compact)));
  }
}
