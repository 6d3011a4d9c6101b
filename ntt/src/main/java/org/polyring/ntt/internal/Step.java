package org.polyring.ntt.internal;

/** The kinds of pass that transforms are made of. A stage of span s pairs entries s/2 apart. */
enum Step {
  /** The first stage: reads residues from the other array and writes the working form. */
  ENTER,
  /** One forward stage. */
  SPLIT2,
  /** Two forward stages. */
  SPLIT4,
  /** The last two forward stages between whole vectors, in a loop with no inner loop. */
  SPLIT4_FLAT,
  /** One forward stage within each pair of vectors. */
  SPLIT_LANES,
  /** The last forward stage. */
  FINISH,
  /** From the working form after {@link #FINISH} to residues in bit-reversed order. */
  CANONICAL,
  /** Multiplies entry by entry into the other array, where {@link #START} reads. */
  POINTWISE,
  /** Readies the right operand of {@link #BASE}. */
  PAIR,
  /** Multiplies by the other array, one stage early: linear polynomials modulo x² - r. */
  BASE,
  /** The first inverse stage: reads residues in bit-reversed order from the other array. */
  START,
  /** Undoes {@link #SPLIT_LANES}, up to a factor of 2. */
  JOIN_LANES,
  /** Undoes {@link #SPLIT4_FLAT}, up to a factor of 4. */
  JOIN4_FLAT,
  /** Undoes {@link #SPLIT4}, up to a factor of 4. */
  JOIN4,
  /** Undoes {@link #SPLIT2}, up to a factor of 2. */
  JOIN2,
  /** The last inverse stage, with the scaling; writes residues. */
  LEAVE
}
