/** Arithmetic modulo one prime in a shader, in integers or in doubles, and the constants that it needs. */
package org.polyring.gpu.internal.field;
