package org.polyring.schemes;

import static java.util.stream.Collectors.toSet;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.polyring.ByteFormat;
import org.polyring.NttPoly;
import org.polyring.Ring;
import org.polyring.sampling.Noise;
import org.polyring.schemes.internal.Bits;
import org.polyring.schemes.internal.base.BaseParameters;
import org.polyring.schemes.internal.chain.NoiseModel;

/** Parties who have made their keys. All that they send or store has been through its bytes. */
final class Meeting<C extends Ciphertext, V> {
  static final KeyRequest REQUEST = KeyRequest.multiplication().and(KeyRequest.rotations(1));

  interface Reader<T> {
    T read(InputStream in) throws IOException;
  }

  final Scheme<C, V> scheme;
  final Committee committee;
  final List<Party> parties;
  final List<Share> first;
  final PublicKey key;
  final Evaluator<C, V> on;

  Meeting(Scheme<C, V> scheme) {
    this.scheme = scheme;
    committee = scheme.committee(new byte[32], REQUEST);
    parties = Stream.generate(committee::newParty)
        .limit(scheme.parameters().parties())
        .toList();
    first = collect(Party::firstShare);
    key = committee.publicKey(first);
    on = scheme.evaluator(
        committee.evaluationKeys(first, collect(party -> party.secondShare(first))));
  }

  static <T> T copy(Fixtures.Writer value, Reader<T> reader) {
    try {
      return reader.read(Fixtures.stream(value));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  SecretKey secret(int party) {
    return parties.get(party).secretKey();
  }

  NoiseModel model() {
    return ((BaseParameters) scheme.parameters()).rules.model;
  }

  List<Share> collect(Function<Party, Share> round) {
    return parties.stream().map(round).map(this::sent).toList();
  }

  Share sent(Share share) {
    return copy(share::writeTo, scheme::readShare);
  }

  /** Each value times the next. */
  C timesNext(V values) {
    C x = scheme.encrypt(values, key);
    return on.multiply(x, on.rotate(x, 1));
  }

  List<Share> consent(C c, int bits) {
    return collect(party -> scheme.decryptionShare(c, party.secretKey(), bits));
  }

  /** The pieces that the others send to one party. */
  List<KeyPiece> piecesFor(int party, int threshold) {
    List<KeyPiece> pieces = new ArrayList<>();
    for (int sender = 0; sender < parties.size(); sender++) {
      if (sender != party) {
        Map<Long, KeyPiece> all = committee.keyPieces(secret(sender), first, threshold);
        pieces.add(copy(all.get(secret(party).fingerprint())::writeTo, scheme::readKeyPiece));
      }
    }
    return pieces;
  }

  List<ThresholdKey> thresholdKeys(int threshold) {
    List<ThresholdKey> keys = new ArrayList<>();
    for (int party = 0; party < parties.size(); party++) {
      try (ThresholdKey made = committee.thresholdKey(secret(party), piecesFor(party, threshold))) {
        keys.add(copy(made::writeTo, scheme::readThresholdKey));
      }
    }
    return keys;
  }

  static Set<Long> names(List<ThresholdKey> keys) {
    return keys.stream().map(ThresholdKey::party).collect(toSet());
  }

  List<Share> consent(C c, List<ThresholdKey> present) {
    return present.stream()
        .map(own -> sent(scheme.decryptionShare(c, own, names(present))))
        .toList();
  }

  /** c1·s, for the sum s of the secrets. */
  NttPoly maskTimesSecret(C c) {
    NttPoly mask = c.polynomials().get(1);
    return parties.stream()
        .map(party -> mask.multiply(Fixtures.secretIn(party.secretKey(), mask.ring())))
        .reduce(NttPoly::add)
        .orElseThrow();
  }

  NttPoly phase(C c) {
    return maskTimesSecret(c).add(c.polynomials().get(0));
  }

  /** The first polynomial of a share, as anyone can read it. */
  static NttPoly polynomial(Share share, Ring ring) {
    return copy(share::writeTo, in -> {
      Stored.skipHeader(in);
      return ByteFormat.readNttPoly(in, ring);
    });
  }

  static double deviationBits(NttPoly noise) {
    return Bits.of(Noise.of(noise.toCoefficients()).variance()) / 2;
  }
}
