package org.polyring.seal;

import java.io.IOException;
import java.io.InputStream;
import org.polyring.schemes.bgv.Bgv;
import org.polyring.schemes.bgv.BgvCiphertext;
import org.polyring.schemes.bgv.BgvParameters;
import org.polyring.seal.internal.objects.Admission;
import org.polyring.seal.internal.objects.Context;
import org.polyring.seal.internal.objects.Kind;

/** BGV in SEAL's format. Its slots are the two rows of SEAL's {@code BatchEncoder}, and a ciphertext's scale is its correction factor. */
public final class SealBgv extends SealScheme<BgvCiphertext> {
  private final Bgv scheme;

  private SealBgv(Bgv scheme, Context context, long client) {
    super(scheme, context, client);
    this.scheme = scheme;
  }

  /** Reads a client's parameters, with the {@link SealOptions#DEFAULT default options}. */
  public static SealBgv readParameters(InputStream in) throws IOException {
    return readParameters(in, SealOptions.DEFAULT);
  }

  /** Reads a client's parameters. What is written later has that client's version of SEAL. */
  public static SealBgv readParameters(InputStream in, SealOptions options) throws IOException {
    return admit(read(in, Kind.BGV, options));
  }

  /** The parameters with the primes that SEAL's {@code CoeffModulus::Create} gives for these sizes. */
  public static SealBgv of(int degree, int[] primeBits, long plainModulus, SealOptions options) {
    return admit(choose(Kind.BGV, degree, primeBits, plainModulus, options));
  }

  private static SealBgv admit(Admission admission) {
    BgvParameters parameters = admission.integers(BgvParameters.builder());
    return new SealBgv(parameters.scheme(), new Context(admission, parameters), newClient());
  }

  @Override
  public Bgv scheme() {
    return scheme;
  }

  @Override
  public SealBgv forClient(long fingerprint) {
    return new SealBgv(scheme, context, fingerprint);
  }
}
