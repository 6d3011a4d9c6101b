package org.polyring.examples;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import org.polyring.schemes.NoiseException;
import org.polyring.schemes.ckks.CkksCiphertext;
import org.polyring.schemes.ckks.CkksEvaluator;
import org.polyring.seal.SealCkks;
import org.polyring.seal.SealOptions;

/**
 * Scores encrypted features for SEAL's clients, such as {@code examples/seal/client.js}.
 *
 * <p>{@code GET /parameters} gives SEAL's parameters. {@code POST /score} takes relinearization keys, Galois
 * keys and a ciphertext, one after another, and gives a ciphertext. It listens on loopback alone, and has
 * neither TLS nor logins: put it behind a proxy that does.
 *
 * <p>It does not hide its model: a few scores give the weights away.
 */
final class ScoringServer implements AutoCloseable {
  /** The score is the bias plus the sum of x·(linear + quadratic·x) over the features. */
  private static final double BIAS = 0.5;

  private static final double[] LINEAR = {0.8, -0.5, 0.3, 1.2, -0.7, 0.1, 0.4, -0.2};
  private static final double[] QUADRATIC = {0.02, 0.01, -0.03, 0, 0.05, -0.01, 0, 0.04};
  private static final double LOW = -10, HIGH = 10;

  // A request takes at most these bytes as it arrives, and these once it is expanded.
  private static final int MAX_REQUEST_BYTES = 16 << 20;
  private static final int MAX_KEY_BYTES = 48 << 20;

  // So many requests can arrive at once, however slowly, and so many of those are expanded and
  // scored.
  private static final int ARRIVING = 8, SCORING = 2;

  private final SealCkks seal =
      SealCkks.of(8192, new int[] {60, 40, 40, 60}, SealOptions.DEFAULT.maxBytes(MAX_KEY_BYTES));
  private final ExecutorService workers = Executors.newFixedThreadPool(ARRIVING);
  private final Semaphore turns = new Semaphore(SCORING, true);
  private final HttpServer http;

  /** Starts to serve. Port 0 takes any that is free. */
  ScoringServer(int port) throws IOException {
    // Otherwise a client that stalls would hold its thread for ever. These are seconds.
    System.setProperty("sun.net.httpserver.maxReqTime", "60");
    System.setProperty("sun.net.httpserver.maxRspTime", "60");
    http = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), 0);
    http.setExecutor(workers);
    http.createContext("/", this::handle);
    http.start();
  }

  String url() {
    InetSocketAddress bound = http.getAddress();
    String host = bound.getAddress().getHostAddress();
    return "http://" + (host.contains(":") ? "[" + host + "]" : host) + ":" + bound.getPort();
  }

  private void handle(HttpExchange exchange) throws IOException {
    try (exchange) {
      switch (exchange.getRequestMethod() + " " + exchange.getRequestURI().getPath()) {
        case "GET /parameters" -> parameters(exchange);
        case "POST /score" -> score(exchange);
        default -> refuse(exchange, 404, "this server has GET /parameters and POST /score");
      }
    }
  }

  private void parameters(HttpExchange exchange) throws IOException {
    var answer = new ByteArrayOutputStream();
    seal.writeParameters(answer);
    send(exchange, 200, "application/octet-stream", answer.toByteArray());
  }

  private void score(HttpExchange exchange) throws IOException {
    byte[] request = exchange.getRequestBody().readNBytes(MAX_REQUEST_BYTES + 1);
    if (request.length > MAX_REQUEST_BYTES) {
      // A client that is still sending would see only a broken connection.
      exchange.getRequestBody().transferTo(OutputStream.nullOutputStream());
      refuse(exchange, 413, "a request may have at most " + MAX_REQUEST_BYTES + " bytes");
      return;
    }
    try {
      send(exchange, 200, "application/octet-stream", scoreInTurn(request));
    } catch (IllegalArgumentException | NoiseException e) {
      refuse(exchange, 400, String.valueOf(e.getMessage()));
    }
  }

  private byte[] scoreInTurn(byte[] request) throws IOException {
    turns.acquireUninterruptibly();
    try {
      return score(request);
    } finally {
      turns.release();
    }
  }

  private byte[] score(byte[] request) throws IOException {
    // A server that keeps keys between requests reads each client's with seal.forClient(id).
    var in = new ByteArrayInputStream(request);
    CkksEvaluator on = seal.scheme().evaluator(seal.readKeys(in, in));
    CkksCiphertext x = seal.readCiphertext(in, LINEAR.length, LOW, HIGH);
    if (in.available() > 0) {
      throw new IllegalArgumentException("stray bytes follow the ciphertext");
    }
    CkksCiphertext terms = on.multiply(x, on.add(on.multiply(x, QUADRATIC), LINEAR));
    var answer = new ByteArrayOutputStream();
    seal.write(on.add(on.sumSlots(terms), BIAS), answer);
    return answer.toByteArray();
  }

  private static void refuse(HttpExchange exchange, int status, String reason) throws IOException {
    send(exchange, status, "text/plain; charset=utf-8", reason.getBytes(UTF_8));
  }

  private static void send(HttpExchange exchange, int status, String type, byte[] body)
      throws IOException {
    exchange.getResponseHeaders().set("Content-Type", type);
    exchange.sendResponseHeaders(status, body.length);
    exchange.getResponseBody().write(body);
  }

  @Override
  public void close() {
    http.stop(0);
    workers.shutdown();
  }
}
