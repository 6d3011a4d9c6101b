package org.polyring.schemes.internal.engine;

import org.polyring.schemes.internal.chain.Chain;
import org.polyring.schemes.internal.rules.Tensoring;

/** What the processor's engines share under one set of parameters, whatever their keys. Thread-safe. */
public final class Workspace {
  final Chain chain;
  final RowPool pool;
  final Sums sums;

  public Workspace(Chain chain, Tensoring tensoring) {
    this.chain = chain;
    pool = new RowPool(chain.degree());
    sums = new Sums(chain, tensoring, pool);
  }
}
