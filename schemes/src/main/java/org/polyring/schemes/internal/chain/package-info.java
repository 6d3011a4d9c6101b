/** The primes of a scheme, the search for them, and the noise that their basic operations add. */
package org.polyring.schemes.internal.chain;
