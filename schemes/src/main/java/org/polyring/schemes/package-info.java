/** What BGV, BFV and CKKS share: keys, ciphertexts and the steps of evaluation. */
package org.polyring.schemes;
