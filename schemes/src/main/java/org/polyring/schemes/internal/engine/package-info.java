/** The arithmetic of all schemes as one interface, and the engine that runs it on the processor. */
package org.polyring.schemes.internal.engine;
