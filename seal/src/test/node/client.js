// The SEAL client of the tests. Run it in a folder where examples/seal/package.json is installed.
//   node client.js fixtures FOLDER   writes the tiny files of src/test/resources/node-seal
//   node client.js ask FOLDER        writes requests of every form, some at full size
//   node client.js check FOLDER      decrypts what the Java class Server has answered to those
import assert from 'node:assert/strict';
import {createHash} from 'node:crypto';
import {readFileSync, readdirSync, writeFileSync} from 'node:fs';
import {join} from 'node:path';
import initialize from 'node-seal';

const seal = await initialize();
const [command, folder] = process.argv.slice(2);
const SCHEMES = ['ckks', 'bfv', 'bgv'];

/** The inputs, and what each of the programs in Programs.java makes of them. */
function cleartext(scheme, degree) {
  const row = degree / 2, slots = scheme === 'ckks' ? row : degree;
  const each = (value) => Array.from({length: slots}, (_, i) => value(i));
  const first = (values) => each((i) => values[i] ?? 0);
  const rotated = (v, step) => (i) => v[i - i % row + (i + step + 64 * row) % row];
  const x = each((i) => i * 7 % 19 - 9), y = each((i) => i * 5 % 11 - 5), short = first([1, 2, 4]);
  const entry = (r, c) => (3 * r + c * c) % 7 - 3;
  const matrixRow = (i) => [0, 1, 2, 3, 4, 5].reduce((sum, c) => sum + entry(i % row, c) * x[i - i % row + c], 0);
  return {
    x, y, short,
    square: each((i) => x[i] * x[i] + 1),
    deep: each((i) => x[i] * y[i] * x[i] + y[i]),
    plain: each((i) => x[i] * ([10, 20, 30, 40][i] ?? 0) + ([1, 2][i] ?? 0)),
    left: each(rotated(x, 1)),
    right: each(rotated(x, -2)),
    composed: each(rotated(x, 43)),
    hoisted: each((i) => rotated(x, 3)(i) - rotated(x, -11)(i)),
    conjugate: each((i) => x[(i + row) % slots]),
    rotatedProduct: each((i) => rotated(x, 3)(i) * rotated(y, -1)(i) * x[i]),
    shifted: each((i) => rotated(short, -3)(i) + rotated(first([5, 5, 5]), -3)(i)),
    matrix: each((i) => (i % row < 5 ? matrixRow(i) : 0)),
    diagonals: each((i) => 2 * x[i] + [1, -1, 3, 0][i % 4] * rotated(x, 3)(i)),
    total: each(() => 7),
    centred: first([-6, -5, -3]),
    levels: each((i) => short[i] + x[i] * y[i]),
    unrelinearized: each((i) => x[i] * y[i]),
    rerandomized: x,
  };
}

function parametersOf(scheme, degree, primes) {
  const parameters = new seal.EncryptionParameters(seal.SchemeType[scheme]);
  parameters.setPolyModulusDegree(degree);
  parameters.setCoeffModulus(primes);
  if (scheme !== 'ckks') parameters.setPlainModulus(seal.PlainModulus.Batching(degree, 20));
  return parameters;
}

function usualPrimes(scheme, degree) {
  if (scheme !== 'ckks' && degree === 8192) return seal.CoeffModulus.BFVDefault(degree, seal.SecLevelType.tc128);
  return seal.CoeffModulus.Create(degree, Int32Array.from(scheme === 'ckks' ? [60, 40, 40, 60] : [43, 43, 44, 44, 44]));
}

class Client {
  constructor(scheme, parameters, secretBytes) {
    this.real = scheme === 'ckks';
    this.context = new seal.SEALContext(parameters, true, seal.SecLevelType.none);
    this.keys = secretBytes
      ? new seal.KeyGenerator(this.context, this.load(seal.SecretKey, secretBytes))
      : new seal.KeyGenerator(this.context);
    this.encoder = new (this.real ? seal.CKKSEncoder : seal.BatchEncoder)(this.context);
    this.encryptor = new seal.Encryptor(this.context, this.keys.createPublicKey(), this.keys.secretKey());
    this.decryptor = new seal.Decryptor(this.context, this.keys.secretKey());
    this.evaluator = new seal.Evaluator(this.context);
  }

  load(type, bytes) {
    const object = new type();
    object.loadFromArray(this.context, bytes);
    return object;
  }

  encode(values) {
    const plain = new seal.Plaintext();
    if (this.real) this.encoder.encode(Float64Array.from(values), 2 ** 40, plain);
    else this.encoder.encode(BigInt64Array.from(values, BigInt), plain);
    return plain;
  }

  encrypt(values) {
    const ciphertext = new seal.Ciphertext();
    this.encryptor.encrypt(this.encode(values), ciphertext);
    return ciphertext;
  }

  expect(values, ciphertext, what) {
    const plain = new seal.Plaintext();
    this.decryptor.decrypt(ciphertext, plain);
    const slots = this.real ? this.encoder.decodeFloat64(plain) : this.encoder.decodeBigInt64(plain);
    assert.equal(slots.length, values.length, what);
    values.forEach((value, i) =>
      assert.ok(Math.abs(Number(slots[i]) - value) < 1e-3, `${what}: slot ${i} is ${slots[i]}, not ${value}`));
  }
}

/** A request is its parameters, four keys and three ciphertexts, of which the last is a level lower. */
function ask(scheme, degree, compression, form) {
  const parameters = parametersOf(scheme, degree, usualPrimes(scheme, degree));
  const client = new Client(scheme, parameters), {keys, encryptor} = client;
  const clear = cleartext(scheme, degree), seeded = form === 'seeded';
  const short = client.encrypt(clear.short);
  client.evaluator.cipherModSwitchToNextInplace(short);
  const objects = [
    parameters,
    keys.secretKey(),
    seeded ? keys.createPublicKeySerializable() : keys.createPublicKey(),
    seeded ? keys.createRelinKeysSerializable() : keys.createRelinKeys(),
    seeded ? keys.createGaloisKeysSerializable() : keys.createGaloisKeys(),
    seeded ? encryptor.encryptSymmetricSerializable(client.encode(clear.x)) : client.encrypt(clear.x),
    client.encrypt(clear.y),
    short,
  ];
  writeFileSync(
    join(folder, `${scheme}-${degree}-${compression}-${form}.request`),
    Buffer.concat(objects.map((object) => object.saveToArray(seal.ComprModeType[compression]))));
  writeFileSync(
    join(folder, `${scheme}-${degree}.expected`),
    Object.entries(clear).map(([name, values]) => `${name} ${values.join(' ')}\n`).join(''));
}

/** A seed of several buffers, under primes that reject many words; and hashes of what SEAL expands it to. */
function longSeed() {
  const primes = new seal.VectorModulus();
  for (let q = (10n ** 18n >> 10n << 10n) + 1n; primes.size() < 3; q += 1024n) {
    if (new seal.Modulus(q).isPrime()) primes.push_back(new seal.Modulus(q));
  }
  const parameters = parametersOf('ckks', 512, primes), client = new Client('ckks', parameters);
  const none = seal.ComprModeType.none;
  const bytes = client.encryptor.encryptSymmetricSerializable(client.encode([1])).saveToArray(none);
  writeFileSync(join(folder, 'seed.bin'), Buffer.concat([parameters.saveToArray(none), bytes]));
  const hashes = [1, 2].map((generator) => {
    bytes[bytes.length - 65] = generator;
    return createHash('sha256').update(client.load(seal.Ciphertext, bytes).saveToArray(none)).digest('hex') + '\n';
  });
  writeFileSync(join(folder, 'seed.sha256'), hashes.join(''));
}

function objectsOf(file) {
  const bytes = readFileSync(join(folder, file)), objects = [];
  for (let at = 0; at < bytes.length; at += objects.at(-1).length) {
    objects.push(new Uint8Array(bytes.subarray(at, at + Number(bytes.readBigUInt64LE(at + 8)))));
  }
  return objects;
}

/** An answer is the parameters, three keys and a ciphertext that Java wrote, and then the programs' results. */
function check(name) {
  const [scheme, degree, compression] = name.split('-');
  const answer = objectsOf(`${name}.answer`), clear = cleartext(scheme, Number(degree));
  answer.forEach((bytes) => assert.equal(bytes[5], seal.ComprModeType[compression].value, name));
  const [parameterBytes, publicKey, relinearization, galois, xBytes, ...results] = answer;
  const parameters = new seal.EncryptionParameters(seal.SchemeType[scheme]);
  parameters.loadFromArray(parameterBytes);
  const client = new Client(scheme, parameters, objectsOf(`${name}.request`)[1]), {evaluator} = client;

  assert.equal(results.length, Object.keys(clear).length, name);
  Object.entries(clear).forEach(([program, values], i) =>
    client.expect(values, client.load(seal.Ciphertext, results[i]), `${name}, ${program}`));

  // Now SEAL computes, with Java's keys and ciphertext.
  client.encryptor.setPublicKey(client.load(seal.PublicKey, publicKey));
  const x = client.load(seal.Ciphertext, xBytes), z = client.encrypt(clear.y);
  evaluator.multiplyInplace(z, x);
  evaluator.relinearizeInplace(z, client.load(seal.RelinKeys, relinearization));
  client.expect(clear.unrelinearized, z, `${name}, SEAL's product`);
  evaluator[client.real ? 'rotateVectorInplace' : 'rotateRowsInplace'](x, -2, client.load(seal.GaloisKeys, galois));
  client.expect(clear.right, x, `${name}, SEAL's rotation`);
  console.log(`${name}: ${results.length + 2} results are right`);
}

if (command === 'fixtures') {
  for (const scheme of SCHEMES) {
    ask(scheme, 16, 'none', 'seeded');
    ask(scheme, 16, 'zlib', 'seeded');
    ask(scheme, 16, 'zstd', 'whole');
  }
  longSeed();
} else if (command === 'ask') {
  for (const scheme of SCHEMES) {
    for (const compression of ['none', 'zlib', 'zstd']) {
      ask(scheme, 256, compression, 'whole');
      ask(scheme, 256, compression, 'seeded');
    }
    ask(scheme, 8192, 'zstd', 'seeded');
  }
} else {
  assert.equal(command, 'check');
  const requests = readdirSync(folder).filter((file) => file.endsWith('.request'));
  assert.equal(requests.length, 21);
  requests.forEach((file) => check(file.replace('.request', '')));
}
