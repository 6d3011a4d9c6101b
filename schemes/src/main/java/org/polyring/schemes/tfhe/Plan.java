package org.polyring.schemes.tfhe;

import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import org.polyring.schemes.internal.lookup.Lookup;

/**
 * A checked gate or lookup.
 *
 * @param lookups what the engine must do: one, or none where the ranges decide the result
 * @param result takes the engine's answer to each, and gives the ciphertext
 */
record Plan(List<Lookup> lookups, Function<Iterator<long[]>, TfheCiphertext> result) {}
