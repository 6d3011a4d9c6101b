/** BGV: exact arithmetic on encrypted integers modulo t. Start at {@link Bgv}. */
package org.polyring.schemes.bgv;
