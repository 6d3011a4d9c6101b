package org.polyring.internal.modular;

import java.util.List;
import org.polyring.ntt.internal.Scratch;

/** A prepared limb that is only a copy, for rings whose products keep no reusable transform. */
record PlainMatrix<A>(QuotientRing<A> ring, List<List<A>> entries) implements PreparedLimb<A> {
  PlainMatrix {
    entries = entries.stream()
        .map(row -> row.stream().map(ring.domain::copyOf).toList())
        .toList();
  }

  @Override
  public void multiplyEntry(A a, A out) {
    ring.multiply(a, entries.get(0).get(0), out);
  }

  @Override
  public void multiply(long[][] vector, long bound, A[] out) {
    Domain<A> domain = ring.domain;
    int n = ring.f.degree();
    try (Scratch scratch = Scratch.open()) {
      A term = domain.temporary(scratch, n);
      for (int c = 0; c < out.length; c++) {
        domain.clear(out[c], 0, n);
        for (int r = 0; r < vector.length; r++) {
          domain.load(vector[r], term);
          ring.multiply(term, entries.get(r).get(c), term);
          domain.add(out[c], term, out[c], n);
        }
      }
    }
  }

  @Override
  public void entry(int row, int column, A out) {
    ring.domain.copy(entries.get(row).get(column), 0, out, 0, ring.f.degree());
  }

  @Override
  public void wipe() {
    entries.forEach(row -> row.forEach(entry -> ring.domain.clear(entry, 0, ring.f.degree())));
  }
}
