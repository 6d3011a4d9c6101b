package org.polyring.internal.engine;

import java.util.ArrayList;
import java.util.List;
import org.polyring.ntt.internal.Scratch;

/** A prepared limb that is only a copy, for rings whose products keep no reusable transform. */
final class PlainMatrix<A> implements PreparedLimb {
  private final Limb<A> limb;
  private final Class<A> rowType;
  private final int n;
  /** Row by row. */
  private final List<A> entries = new ArrayList<>();

  PlainMatrix(QuotientEngine<A> engine, int i, Object[][][] values) {
    limb = engine.limbs.get(i);
    rowType = engine.layout.row();
    n = limb.f.degree();
    for (Object[][] row : values) {
      for (Object[] value : row) {
        entries.add(limb.domain.pad(engine.rows(value)[i], 0, n, limb.domain.zeros(n)));
      }
    }
  }

  @Override
  public void multiplyEntry(Object a, Object out) {
    limb.multiply(rowType.cast(a), entries.get(0), rowType.cast(out));
  }

  @Override
  public void multiply(long[][] vector, long bound, Object[] out) {
    try (Scratch scratch = Scratch.open()) {
      A term = limb.domain.temporary(scratch, n);
      for (int c = 0; c < out.length; c++) {
        A sum = rowType.cast(out[c]);
        limb.domain.clear(sum, 0, n);
        for (int r = 0; r < vector.length; r++) {
          limb.domain.load(vector[r], term);
          limb.multiply(term, entries.get(r * out.length + c), term);
          limb.domain.add(sum, term, sum, n);
        }
      }
    }
  }

  @Override
  public void wipe() {
    entries.forEach(entry -> limb.domain.clear(entry, 0, n));
  }
}
