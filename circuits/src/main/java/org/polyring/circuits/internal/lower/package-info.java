/** From steps on vectors to instructions, with a bound on every error. */
package org.polyring.circuits.internal.lower;
