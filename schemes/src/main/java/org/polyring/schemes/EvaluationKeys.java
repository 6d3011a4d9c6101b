package org.polyring.schemes;

import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import java.util.SortedSet;
import org.polyring.rns.SwitchingKey;

/** The public keys that products and rotations need. Immutable and thread-safe. */
public interface EvaluationKeys extends Serializable {
  /** For Java serialization. */
  long serialVersionUID = 1;

  /** The parameters. */
  RlweParameters parameters();

  /** The fingerprint of the secret key. */
  long fingerprint();

  /** The steps that have a key. Steps count modulo N/2, and each is given as nearest to zero. */
  SortedSet<Integer> rotationSteps();

  /** Whether every key of a request is here, at its level or above. */
  boolean covers(KeyRequest request);

  /** The key from s² to s, which must be here and serve the level. */
  SwitchingKey relinearizationKey(int level);

  /** The key of a step other than 0, which must be here and serve the level. */
  SwitchingKey rotationKey(int step, int level);

  /** The key from s(X^g) to s for a g other than 1, which must be here and serve the level. */
  SwitchingKey galoisKey(int g, int level);

  /** The memory that these keys take. */
  long bytes();

  /** Writes the keys one by one, and neither flushes nor closes the stream. */
  void writeTo(OutputStream out) throws IOException;
}
