/** What BGV, BFV and CKKS share: parameters, keys, ciphertexts and evaluators. */
package org.polyring.schemes;
