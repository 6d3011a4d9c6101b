import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import org.polyring.seal.SealBfv;
import org.polyring.seal.SealOptions;

class UsesSeal {
  public static void main(String[] args) throws IOException {
    SealBfv seal = SealBfv.of(4096, new int[] {50, 50}, 65537, SealOptions.DEFAULT.zstd());
    var secret = seal.scheme().newSecretKey();
    var out = new ByteArrayOutputStream();
    seal.writeSeeded(seal.scheme().encode(new long[] {7}), secret, out);
    var in = new ByteArrayInputStream(out.toByteArray());
    var x = seal.forClient(secret.fingerprint()).readCiphertext(in, 0, 10);
    assert seal.scheme().decrypt(x, secret)[0] == 7;
  }
}
