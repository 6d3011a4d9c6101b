/** SEAL's header, compression and seeds. Nothing here knows a scheme. */
package org.polyring.seal.internal.bytes;
