package org.polyring.seal;

import java.io.IOException;
import java.io.InputStream;
import org.polyring.schemes.ckks.Ckks;
import org.polyring.schemes.ckks.CkksCiphertext;
import org.polyring.schemes.ckks.CkksParameters;
import org.polyring.seal.internal.objects.Admission;
import org.polyring.seal.internal.objects.Context;
import org.polyring.seal.internal.objects.Kind;

/** CKKS in SEAL's format. Its ciphertexts keep the scale that the client gave them, and results carry their exact one. */
public final class SealCkks extends SealScheme<CkksCiphertext> {
  private final Ckks scheme;

  private SealCkks(Ckks scheme, Context context, long client) {
    super(scheme, context, client);
    this.scheme = scheme;
  }

  /** Reads a client's parameters, with the {@link SealOptions#DEFAULT default options}. */
  public static SealCkks readParameters(InputStream in) throws IOException {
    return readParameters(in, SealOptions.DEFAULT);
  }

  /** Reads a client's parameters. What is written later has that client's version of SEAL. */
  public static SealCkks readParameters(InputStream in, SealOptions options) throws IOException {
    return admit(read(in, Kind.CKKS, options));
  }

  /** The parameters with the primes that SEAL's {@code CoeffModulus::Create} gives for these sizes. */
  public static SealCkks of(int degree, int[] primeBits, SealOptions options) {
    return admit(choose(Kind.CKKS, degree, primeBits, 0, options));
  }

  private static SealCkks admit(Admission admission) {
    CkksParameters parameters = admission.ckks();
    return new SealCkks(parameters.scheme(), new Context(admission, parameters), newClient());
  }

  @Override
  public Ckks scheme() {
    return scheme;
  }

  @Override
  public SealCkks forClient(long fingerprint) {
    return new SealCkks(scheme, context, fingerprint);
  }
}
