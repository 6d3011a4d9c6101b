/**
 * The bookkeeping of each scheme: pure functions from the shapes of a step's operands to the shape
 * of its result. Nothing here touches a polynomial or a key.
 */
package org.polyring.schemes.internal.rules;
