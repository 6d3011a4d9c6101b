import java.io.IOException;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.functions;
import org.polyring.schemes.bgv.Bgv;
import org.polyring.schemes.bgv.BgvParameters;
import org.polyring.spark.SparkScheme;

class UsesSpark {
  public static void main(String[] args) throws IOException {
    Bgv bgv = Bgv.of(BgvParameters.builder().depth(1).plaintextModulus(65537).build());
    try (var spark = SparkSession.builder().master("local").config("spark.ui.enabled", false).getOrCreate();
        var secret = bgv.newSecretKey();
        var he = SparkScheme.of(spark, bgv, secret.publicKey())) {
      byte[] cell = spark.range(1).select(he.encrypt(functions.lit(7))).head().getAs(0);
      assert bgv.decrypt(he.read(cell), secret)[0] == 7;
    }
  }
}
