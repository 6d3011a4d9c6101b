package org.polyring.internal.limb;

import java.util.List;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.polyring.internal.Workers;
import org.polyring.internal.modular.PreparedLimb;
import org.polyring.ntt.internal.Scratch;

/**
 * A fixed matrix of polynomials, prepared limb by limb. It serves every sub-basis.
 *
 * @param kind holds no row: it only says which kind they are
 */
public record PreparedRows<A>(Rows<A> kind, List<PreparedLimb<A>> limbs) {

  /** A snapshot of entries[row][column], whose basis has a polynomial modulus. */
  public static <A> PreparedRows<A> of(Rows<A> kind, List<List<Rows<?>>> entries, Workers workers) {
    var prepared = new AtomicReferenceArray<PreparedLimb<A>>(kind.basis.size());
    workers.forEach(prepared.length(), i -> {
      List<List<A>> limb = entries.stream()
          .map(row -> row.stream().map(entry -> kind.rowsOf(entry)[i]).toList())
          .toList();
      prepared.set(i, kind.domain(i).prepare(kind.ring(i).quotient(), limb));
    });
    return new PreparedRows<>(
        kind, IntStream.range(0, prepared.length()).mapToObj(prepared::get).toList());
  }

  /** Refuses a basis with a limb that this lacks. */
  private void requireServes(Basis basis) {
    for (int i = 0; i < basis.size(); i++) {
      kind.basis.indexOf(basis, i);
    }
  }

  private PreparedLimb<A> limb(Basis basis, int i) {
    return limbs.get(kind.basis.indexOf(basis, i));
  }

  /** out = a times the first entry. */
  public void multiplyEntry(Rows<?> a, Rows<?> out, Workers workers) {
    requireServes(a.basis);
    workers.forEach(
        a.basis.size(),
        (self, i, basis, x, z) -> self.limb(basis, i).multiplyEntry(x[i], z[i]),
        this,
        a.basis,
        kind.rowsOf(a),
        kind.rowsOf(out));
  }

  /** Entry c of out gets the sum of vector[r]·entry[r][c]. */
  public <T> void multiply(
      BoundedRows vector, List<T> out, Function<T, Rows<?>> unwrap, Workers workers) {
    Basis basis = unwrap.apply(out.get(0)).basis;
    requireServes(basis);
    workers.forEach(basis.size(), PreparedRows<A>::multiply, this, basis, vector, unwrap, out);
  }

  private <T> void multiply(
      int i, Basis basis, BoundedRows vector, Function<T, Rows<?>> unwrap, List<T> out) {
    try (Scratch scratch = Scratch.open()) {
      A[] columns = kind.table(scratch, out.size());
      for (int c = 0; c < columns.length; c++) {
        columns[c] = kind.rowsOf(unwrap.apply(out.get(c)))[i];
      }
      limb(basis, i).multiply(vector.rows, vector.bound, columns);
    }
  }

  /** Writes the coefficients of an entry. */
  public void entry(int row, int column, Rows<?> out, Workers workers) {
    workers.forEach(limbs.size(), i -> limbs.get(i).entry(row, column, kind.rowsOf(out)[i]));
  }

  /** Overwrites the matrix with zeros. */
  public void wipe() {
    limbs.forEach(PreparedLimb::wipe);
  }
}
