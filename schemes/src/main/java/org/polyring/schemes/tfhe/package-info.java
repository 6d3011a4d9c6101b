/**
 * TFHE: gates, lookup tables and unsigned integers, to any depth. It follows Chillotti, Gama,
 * Georgieva and Izabachène, <i>TFHE: fast fully homomorphic encryption over the torus</i> (2020),
 * with the keys of Lee, Min, Seo and Song, <i>Faster TFHE bootstrapping with block binary keys</i>
 * (2023). Start at {@link org.polyring.schemes.tfhe.Tfhe}.
 */
package org.polyring.schemes.tfhe;
