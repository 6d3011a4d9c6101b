/** Serves the clients of Microsoft SEAL 4. Start with {@link org.polyring.seal.SealCkks#readParameters}. */
package org.polyring.seal;
