/** TFHE's bootstrap on plain words: what an engine must do, and the processor's way to do it. */
package org.polyring.schemes.internal.lookup;
