/** The door through which the module {@code seal} brings in and takes out keys and ciphertexts. */
package org.polyring.schemes.internal.foreign;
