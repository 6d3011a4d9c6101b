package org.polyring.schemes.internal.engine;

import org.polyring.schemes.internal.chain.Chain;
import org.polyring.schemes.internal.rules.Tensoring;

/** What the engines share under one set of parameters, whatever their keys. Thread-safe. */
public final class Workspace {
  public final Chain chain;
  public final Tensoring tensoring;
  final RowPool pool;
  final Sums sums;

  public Workspace(Chain chain, Tensoring tensoring) {
    this.chain = chain;
    this.tensoring = tensoring;
    pool = new RowPool(chain.degree());
    sums = new Sums(chain, tensoring, pool);
  }
}
