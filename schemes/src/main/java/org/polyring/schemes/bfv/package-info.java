/** BFV: exact arithmetic on encrypted integers modulo t. Start at {@link Bfv}. */
package org.polyring.schemes.bfv;
