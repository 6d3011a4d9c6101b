package org.polyring.seal;

import java.io.IOException;
import java.io.InputStream;
import org.polyring.schemes.bfv.Bfv;
import org.polyring.schemes.bfv.BfvCiphertext;
import org.polyring.schemes.bfv.BfvParameters;
import org.polyring.seal.internal.objects.Admission;
import org.polyring.seal.internal.objects.Context;
import org.polyring.seal.internal.objects.Kind;

/** BFV in SEAL's format. Its slots are the two rows of SEAL's {@code BatchEncoder}. */
public final class SealBfv extends SealScheme<BfvCiphertext> {
  private final Bfv scheme;

  private SealBfv(Bfv scheme, Context context, long client) {
    super(scheme, context, client);
    this.scheme = scheme;
  }

  /** Reads a client's parameters, with the {@link SealOptions#DEFAULT default options}. */
  public static SealBfv readParameters(InputStream in) throws IOException {
    return readParameters(in, SealOptions.DEFAULT);
  }

  /** Reads a client's parameters. What is written later has that client's version of SEAL. */
  public static SealBfv readParameters(InputStream in, SealOptions options) throws IOException {
    return admit(read(in, Kind.BFV, options));
  }

  /** The parameters with the primes that SEAL's {@code CoeffModulus::Create} gives for these sizes. */
  public static SealBfv of(int degree, int[] primeBits, long plainModulus, SealOptions options) {
    return admit(choose(Kind.BFV, degree, primeBits, plainModulus, options));
  }

  private static SealBfv admit(Admission admission) {
    BfvParameters parameters = admission.integers(BfvParameters.builder());
    return new SealBfv(parameters.scheme(), new Context(admission, parameters), newClient());
  }

  @Override
  public Bfv scheme() {
    return scheme;
  }

  @Override
  public SealBfv forClient(long fingerprint) {
    return new SealBfv(scheme, context, fingerprint);
  }
}
