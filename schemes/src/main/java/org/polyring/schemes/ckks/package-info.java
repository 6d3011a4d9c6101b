/** CKKS: approximate arithmetic on encrypted real and complex numbers. Start at {@link Ckks}. */
package org.polyring.schemes.ckks;
