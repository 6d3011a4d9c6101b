package org.polyring.ir.internal.netlist;

/**
 * Stands for one ciphertext, which holds a value from 0 to {@code largest}.
 *
 * @param number its place in the order in which a netlist made its wires
 * @param variance a bound on its noise, where a bootstrap leaves 1
 */
record Wire(int number, int largest, int variance) {}
