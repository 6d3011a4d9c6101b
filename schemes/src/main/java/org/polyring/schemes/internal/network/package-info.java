/**
 * Networks of TFHE lookups. A network is first written down whole, which checks every range and all
 * noise. It then runs in layers, each of which is one batch.
 */
package org.polyring.schemes.internal.network;
