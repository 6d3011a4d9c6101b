package org.polyring.circuits.internal.plan;

/**
 * What the user asks of a plan, besides its errors. Zero leaves a choice to the planner.
 *
 * @param maxHeap in bytes
 * @param maxDepth the most levels of the parameters, past which it bootstraps
 */
public record Limits(int securityBits, int insecureDegree, long maxHeap, int maxDepth) {}
