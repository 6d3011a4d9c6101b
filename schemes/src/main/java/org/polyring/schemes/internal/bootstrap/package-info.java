/** CKKS bootstrapping: its modulus budget, and its four stages on the bare parts of ciphertexts. */
package org.polyring.schemes.internal.bootstrap;
