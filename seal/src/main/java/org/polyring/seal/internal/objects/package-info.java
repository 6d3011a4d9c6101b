/** SEAL's parameters, ciphertexts and keys, and what each is in the schemes. */
package org.polyring.seal.internal.objects;
