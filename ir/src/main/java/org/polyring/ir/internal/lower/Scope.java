package org.polyring.ir.internal.lower;

import java.util.List;

/** The nodes of a function's body or of a region, each after its inputs. */
public record Scope(List<Node> parameters, List<Node> nodes, List<Node> results) {}
