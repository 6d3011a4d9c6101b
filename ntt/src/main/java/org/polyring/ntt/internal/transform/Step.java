package org.polyring.ntt.internal.transform;

/** The kinds of pass that transforms are made of. A stage of span s pairs entries s/2 apart. */
enum Step {
  /** The first stage: reads residues from the other array and writes the working form. */
  FORWARD_FIRST,
  /** One forward stage. */
  FORWARD2,
  /** Two forward stages. */
  FORWARD4,
  /** The last two forward stages between whole vectors, in a loop with no inner loop. */
  FORWARD4_FLAT,
  /** One forward stage within each pair of vectors. */
  FORWARD_LANES,
  /** The last forward stage. */
  FORWARD_LAST,
  /** From the working form after {@link #FORWARD_LAST} to residues in bit-reversed order. */
  CANONICAL,
  /** Multiplies entry by entry into the other array, where {@link #INVERSE_FIRST} reads. */
  POINTWISE,
  /** Readies the right operand of {@link #BASE_CASE}. */
  PAIR,
  /** Multiplies by the other array, one stage early: linear polynomials modulo x² - r. */
  BASE_CASE,
  /** The first inverse stage: reads residues in bit-reversed order from the other array. */
  INVERSE_FIRST,
  /** Undoes {@link #FORWARD_LANES}, up to a factor of 2. */
  INVERSE_LANES,
  /** Undoes {@link #FORWARD4_FLAT}, up to a factor of 4. */
  INVERSE4_FLAT,
  /** Undoes {@link #FORWARD4}, up to a factor of 4. */
  INVERSE4,
  /** Undoes {@link #FORWARD2}, up to a factor of 2. */
  INVERSE2,
  /** The last inverse stage, with the scaling; writes residues. */
  INVERSE_LAST
}
