package org.polyring.schemes.internal.integer;

import java.io.IOException;
import java.io.InputStream;
import org.polyring.schemes.integer.IntegerParameters;
import org.polyring.schemes.internal.Checks;
import org.polyring.schemes.internal.base.BaseBuilder;
import org.polyring.schemes.internal.base.ParametersFormat;

/** Collects the settings of BGV and BFV. */
public abstract class IntegerBuilder<
        B extends IntegerParameters.Builder<B, P>, P extends IntegerParameters>
    extends BaseBuilder<B, P> implements IntegerParameters.Builder<B, P> {
  private final String scheme;
  private final int maxPlaintextBits;
  private long t = 65537;
  private int additions = 16;
  private int reserveBits;

  protected IntegerBuilder(String scheme, int maxPlaintextBits) {
    this.scheme = scheme;
    this.maxPlaintextBits = maxPlaintextBits;
  }

  protected final IntegerRequest integerRequest() {
    return new IntegerRequest(request(), t, additions, reserveBits);
  }

  @Override
  public final B plaintextModulus(long t) {
    if (t < 2 || t >= 1L << maxPlaintextBits) {
      throw new IllegalArgumentException(
          "plaintextModulus is %d, but must be from 2 to 2^%d - 1".formatted(t, maxPlaintextBits));
    }
    this.t = t;
    return self();
  }

  @Override
  public final B additions(int terms) {
    additions = Checks.range("additions", terms, 1, 1 << 30);
    return self();
  }

  @Override
  public final B reserveBits(int bits) {
    reserveBits = Checks.range("reserveBits", bits, 0, 512);
    return self();
  }

  /** Reads parameters of any security. */
  public final P read(InputStream in) throws IOException {
    return ParametersFormat.read(in, scheme, this, fields -> plaintextModulus(fields.getLong())
        .reserveBits(fields.getChar()));
  }
}
