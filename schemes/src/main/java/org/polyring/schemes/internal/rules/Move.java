package org.polyring.schemes.internal.rules;

import org.polyring.schemes.internal.chain.Chain;

/**
 * What an automorphism does to slots. Each odd g is a power of the generator, or the negative of one.
 *
 * @param step of the rotation to the left, within a row
 * @param conjugates whether g is the negative, which conjugates complex slots and swaps two rows
 */
public record Move(int step, boolean conjugates) {
  /** For a positive g, and rows of a length that is a power of two. */
  public static Move of(int g, int row, Chain chain) {
    int generator = chain.generator();
    // Modulo four times the length, the powers of the generator have just that period.
    int order = 4 * row;
    boolean conjugates = g % 8 != 1 && g % 8 != generator;
    int power = Math.floorMod(conjugates ? -g : g, order);
    int step = 0;
    for (int element = 1; element != power; element = (element * generator) & (order - 1)) {
      step++;
    }
    return new Move(step, conjugates);
  }
}
