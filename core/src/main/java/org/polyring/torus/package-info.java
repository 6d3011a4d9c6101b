/** What TFHE needs beyond ring arithmetic: LWE vectors, gadgets, rounding and sample extraction. */
package org.polyring.torus;
