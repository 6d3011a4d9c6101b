// node client.js URL VALUE...: has the server score some values, which it never sees.
import initialize from 'node-seal';

// What the server states of its input. It cannot check that, so the client must.
const FEATURES = 8, LOW = -10, HIGH = 10;
const SCALE = 2 ** 40;

const [url, ...texts] = process.argv.slice(2);
const values = texts.map((text) => (text.trim() === '' ? NaN : Number(text)));
if (values.length !== FEATURES || !values.every((value) => value >= LOW && value <= HIGH)) {
  fail(`usage: node client.js URL, and then ${FEATURES} numbers from ${LOW} to ${HIGH}`);
}

const seal = await initialize();
const parameters = new seal.EncryptionParameters(seal.SchemeType.ckks);
parameters.loadFromArray(await call('/parameters'));
// The secret is the client's, so the client refuses weak parameters.
const context = new seal.SEALContext(parameters, true, seal.SecLevelType.tc128);
if (!context.parametersSet()) fail("the server's parameters are invalid or insecure");

const keys = new seal.KeyGenerator(context);
const encoder = new seal.CKKSEncoder(context);
const plain = new seal.Plaintext();
encoder.encode(Float64Array.from(values), SCALE, plain);
const encryptor = new seal.Encryptor(context, keys.createPublicKey(), keys.secretKey());

// A sum over all slots rotates by each power of two. "Serializable" objects are seeded, and half the size.
const steps = Int32Array.from({length: Math.log2(encoder.slotCount())}, (_, i) => 2 ** i);
const request = [
  keys.createRelinKeysSerializable(),
  keys.createGaloisKeysSerializableWithSteps(steps),
  encryptor.encryptSymmetricSerializable(plain),
].map((object) => object.saveToArray(seal.ComprModeType.zstd));

const score = new seal.Ciphertext();
score.loadFromArray(context, await call('/score', {method: 'POST', body: new Blob(request)}));
new seal.Decryptor(context, keys.secretKey()).decrypt(score, plain);
// The last digits are noise that depends on the secret key, so show no more than these.
console.log(encoder.decodeFloat64(plain)[0].toFixed(2));

async function call(path, options) {
  const response = await fetch(new URL(path, url), options)
    .catch((error) => fail(`cannot reach ${url}: ${error.cause?.message ?? error.message}`));
  if (!response.ok) fail(`the server answered ${response.status}: ${await response.text()}`);
  return new Uint8Array(await response.arrayBuffer());
}

function fail(message) {
  console.error(message);
  process.exit(2);
}
