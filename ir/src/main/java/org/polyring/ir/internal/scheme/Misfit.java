package org.polyring.ir.internal.scheme;

/**
 * A value of a dry run that would come back wrong. No message shows it.
 *
 * @param place counts the checks or the results, so that it names the same value in a run on other arguments
 */
public record Misfit(int place, Object value) {}
