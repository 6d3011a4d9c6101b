/** The search for parameters, levels and bootstraps. */
package org.polyring.circuits.internal.plan;
