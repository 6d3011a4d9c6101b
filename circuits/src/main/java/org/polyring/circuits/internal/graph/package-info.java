/** The traced steps, and the share of the outputs' errors that each may spend. */
package org.polyring.circuits.internal.graph;
