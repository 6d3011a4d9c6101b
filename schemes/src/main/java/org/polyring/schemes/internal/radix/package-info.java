/**
 * Integers of TFHE as digits, and their operations as networks of lookups. The operands of one call
 * have one width and sign; callers check that.
 */
package org.polyring.schemes.internal.radix;
