package org.polyring.spark;

import static org.polyring.spark.SparkSchemeTest.assertFails;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.connect.client.SparkConnectClient;
import org.junit.jupiter.api.Test;
import org.polyring.circuits.Circuit;
import org.polyring.schemes.SecretKey;

class ConnectTest {
  /** The client connects at its first request, and makes none. */
  @Test
  void eachCallThatTakesASessionRefusesOneOfSparkConnect() throws IOException {
    Circuit circuit = Circuit.of(
        Circuit.Options.DEFAULT.insecureDegree(64), c -> c.output(c.input(1, 0, 1), 0.1));
    try (var server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
        SecretKey secret = circuit.newSecretKey();
        var he = SparkScheme.of(LocalSpark.session(), circuit.scheme(), secret.publicKey())) {
      SparkConnectClient client = SparkConnectClient.builder()
          .host("localhost")
          .port(server.getLocalPort())
          .build();
      try {
        SparkSession remote =
            org.apache.spark.sql.connect.SparkSession.builder().client(client).create();
        var keys = secret.evaluationKeys(circuit.keyRequest());
        String words = "does not work through Spark Connect";
        assertFails(words, () -> SparkScheme.of(remote, circuit.scheme(), secret.publicKey()));
        assertFails(words, () -> SparkProgram.of(remote, circuit, keys));
        assertFails(words, () -> he.register(remote, "he_"));
        assertFails(words, () -> CiphertextParquet.read(remote, "cells"));
      } finally {
        client.shutdown();
      }
    }
  }
}
