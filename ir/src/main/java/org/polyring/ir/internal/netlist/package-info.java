/**
 * The gates that one call of a cggi function comes to, their layers, and their run on TFHE's public
 * API.
 *
 * <p>The lookups of a layer are one batch, whichever ops and turns of a loop they came from. The
 * layer's operations on words run side by side, each in batches of its own.
 *
 * <p>A {@code not}, a sum and a constant take no bootstrap. Any other gate takes one, and so do
 * {@code lut2} and {@code lut3}. Where the squares of a table's weights add up to more than 25, the
 * noise would be too large, so further bootstraps apply weights until they no longer do. Thus
 * {@code lut4} takes one more, which gives its first operand times 8. All tables with that first
 * operand share it.
 */
package org.polyring.ir.internal.netlist;
