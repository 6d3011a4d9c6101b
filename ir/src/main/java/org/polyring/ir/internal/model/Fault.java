package org.polyring.ir.internal.model;

import java.util.List;

/** What is wrong at a place, and other places that explain it. */
public record Fault(int line, int column, String message, String sourceLine, List<Fault> notes) {}
