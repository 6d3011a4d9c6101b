/**
 * TFHE: gates, lookup tables and integers, to any depth. It follows Chillotti, Gama,
 * Georgieva and Izabachène, <i>TFHE: fast fully homomorphic encryption over the torus</i> (2020),
 * with the parameter sets of tfhe-rs. Start at {@link org.polyring.schemes.tfhe.Tfhe}.
 */
package org.polyring.schemes.tfhe;
