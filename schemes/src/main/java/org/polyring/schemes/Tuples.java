package org.polyring.schemes;

import java.util.List;
import org.polyring.NttPoly;

/** Arithmetic on polynomials in the secret s, given as the lists of their coefficients. */
final class Tuples {
  private Tuples() {}

  static void add(List<NttPoly> a, List<NttPoly> b, List<NttPoly> out) {
    for (int i = 0; i < out.size(); i++) {
      if (i < a.size() && i < b.size()) {
        a.get(i).add(b.get(i), out.get(i));
      } else {
        (i < a.size() ? a : b).get(i).copyTo(out.get(i));
      }
    }
  }

  static void subtract(List<NttPoly> a, List<NttPoly> b, List<NttPoly> out) {
    for (int i = 0; i < out.size(); i++) {
      if (i >= a.size()) {
        b.get(i).negate(out.get(i));
      } else if (i >= b.size()) {
        a.get(i).copyTo(out.get(i));
      } else {
        a.get(i).subtract(b.get(i), out.get(i));
      }
    }
  }

  /** No entry of out may be an operand. */
  static void multiply(List<NttPoly> a, List<NttPoly> b, List<NttPoly> out) {
    for (int k = 0; k < out.size(); k++) {
      int first = Math.max(0, k - b.size() + 1);
      NttPoly sum = a.get(first).multiply(b.get(k - first), out.get(k));
      for (int i = first + 1; i <= Math.min(k, a.size() - 1); i++) {
        a.get(i).multiplyAdd(b.get(k - i), sum, sum);
      }
    }
  }
}
