package org.polyring.schemes.internal.rules;

import org.polyring.schemes.internal.chain.Chain;

/**
 * What an automorphism does to slots. Each odd g is 5^step or its negative.
 *
 * @param step of the rotation to the left, within a row
 * @param conjugates whether g is the negative, which conjugates complex slots and swaps two rows
 */
public record Move(int step, boolean conjugates) {
  /** For a positive g, and rows of a length that is a power of two. */
  public static Move of(int g, int row) {
    // Modulo four times the length, the powers of 5 have just that period.
    int order = 4 * row;
    boolean conjugates = g % 4 == 3;
    int power = Math.floorMod(conjugates ? -g : g, order);
    int step = 0;
    for (int element = 1; element != power; element = (element * Chain.GENERATOR) & (order - 1)) {
      step++;
    }
    return new Move(step, conjugates);
  }
}
