package org.polyring.ir.internal.scheme;

import org.polyring.schemes.KeyRequest;

/** A matrix that a {@link Backend} has prepared, and the rotation keys that a product with it needs. */
public record Matrix(Object prepared, KeyRequest keys) {}
