/** Say what to compute on encrypted vectors, and get the parameters. Start with {@link org.polyring.circuits.Circuit}. */
package org.polyring.circuits;
