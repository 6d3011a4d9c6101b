/** CKKS bootstrapping: its budget of primes, and its four stages as circuits. */
package org.polyring.schemes.internal.bootstrap;
