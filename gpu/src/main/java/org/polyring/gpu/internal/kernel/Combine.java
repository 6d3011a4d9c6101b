package org.polyring.gpu.internal.kernel;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.polyring.gpu.internal.field.Basis;
import org.polyring.gpu.internal.field.Field;
import org.polyring.gpu.internal.field.Registers;
import org.polyring.gpu.internal.field.Residue;
import org.polyring.gpu.internal.shader.Kernel;
import org.polyring.gpu.internal.shader.Shader;
import org.polyring.gpu.internal.shader.Table;
import org.polyring.gpu.internal.shader.U32;

/**
 * A whole sum of ciphertexts in one pass: a constant, a multiple of a product, and multiples of others.
 * A thread takes one place through all polynomials.
 *
 * <p>After those of {@link Pointwise}, the arguments are the table of the {@link Weights}, the result,
 * the product's two operands if there is one, and {@link #TERMS} more, any of which may be the result.
 *
 * @param size the polynomials of the result
 * @param left the polynomials of the product's first operand, or 0 for no product
 */
public record Combine(int size, int left, int right) implements Kernel {
  /** As many as there are bindings left for. */
  public static final int TERMS = 7;

  /** An entry of a limb's record is a factor, a number and a word of padding. */
  private static final int ENTRY = 4, NUMBER = 2, RECORD = ENTRY * (1 + TERMS);

  /**
   * A term's factor, and how many polynomials it has. Where the factor is 0 modulo a limb's prime, the
   * term need not have that limb.
   */
  public record Weight(BigInteger factor, int size) {}

  /** The numbers of one sum. */
  public record Weights(
      Basis basis, BigInteger constant, BigInteger ofProduct, List<Weight> ofTerms) {
    /** For each limb, an entry for the product with the constant, and one for each term with its size. */
    public long[] table() {
      return basis.table(prime -> {
        long[] record = Arrays.copyOf(Pointwise.factor(prime, prime.residue(ofProduct)), RECORD);
        record[NUMBER] = prime.residue(constant);
        for (int i = 0; i < ofTerms.size(); i++) {
          long factor = prime.residue(ofTerms.get(i).factor);
          int entry = ENTRY * (i + 1);
          System.arraycopy(Pointwise.factor(prime, factor), 0, record, entry, NUMBER);
          record[entry + NUMBER] = factor == 0 ? 0 : ofTerms.get(i).size;
        }
        return record;
      });
    }
  }

  @Override
  public String label() {
    return left == 0 ? "sum" : "sum with a product";
  }

  @Override
  public void write(Shader shader) {
    Pointwise.forEachPlace(shader, (kernel, at) -> {
      Field field = kernel.field(at.limb());
      Table record = shader.arguments().table().from(at.limb().times(RECORD));
      Rows out = Rows.of(shader);
      List<Registers> sums = new ArrayList<>();
      for (Residue start : start(shader, field, record, at)) {
        var sum = new Registers(shader, field, 1, field.limit() / 2);
        sum.set(List.of(start));
        sums.add(sum);
      }
      for (int i = 1; i <= TERMS; i++) {
        addTerm(shader, field, record.from(ENTRY * i), at, sums);
      }
      for (int k = 0; k < size; k++) {
        out.set(at.inPolynomial(shader.u32(k)), field.leave(sums.get(k).get().get(0)));
      }
    });
  }

  /** The product's multiple and the constant. */
  private List<Residue> start(Shader shader, Field field, Table entry, Place at) {
    List<Residue> sums = new ArrayList<>();
    if (left > 0) {
      Field.Factor factor = field.factor(entry, shader.u32(0));
      Tensor.of(field, operand(shader, field, at, left), operand(shader, field, at, right))
          .forEach(part -> sums.add(factor.times(part)));
    }
    while (sums.size() < size) {
      sums.add(field.enter(shader.u64(0)));
    }
    sums.set(0, field.plus(sums.get(0), field.enter(entry.word(NUMBER))));
    return sums;
  }

  private static List<Residue> operand(Shader shader, Field field, Place at, int polynomials) {
    Rows rows = Rows.of(shader);
    return IntStream.range(0, polynomials)
        .mapToObj(k -> field.enter(rows.get(at.inPolynomial(shader.u32(k)))))
        .toList();
  }

  private void addTerm(Shader shader, Field field, Table entry, Place at, List<Registers> sums) {
    Rows term = Rows.of(shader);
    Field.Factor factor = field.factor(entry, shader.u32(0));
    U32 polynomials = entry.number(NUMBER);
    for (int k = 0; k < size; k++) {
      Registers sum = sums.get(k);
      Place own = at.inPolynomial(shader.u32(k));
      shader.when(
          own.polynomial().isBelow(polynomials),
          () -> sum.add(List.of(factor.times(field.enter(term.get(own))))));
    }
  }
}
