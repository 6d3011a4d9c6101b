package org.polyring.ir.internal.lower;

/**
 * What a value may depend on.
 *
 * @param secret a secret in the clear, so that it must be wiped
 * @param variable a function's arguments, memory, or what a loop carries
 */
record Dependence(boolean secret, boolean variable) {}
