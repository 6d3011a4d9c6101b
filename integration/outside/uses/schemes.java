import org.polyring.schemes.bgv.Bgv;
import org.polyring.schemes.bgv.BgvParameters;

class UsesSchemes {
  public static void main(String[] args) {
    Bgv bgv = Bgv.of(BgvParameters.builder().depth(1).plaintextModulus(65537).build());
    try (var secret = bgv.newSecretKey()) {
      assert bgv.decrypt(bgv.encrypt(new long[] {7}, secret), secret)[0] == 7;
    }
  }
}
