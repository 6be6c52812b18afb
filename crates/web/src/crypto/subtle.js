// Digests and HMAC. Every other algorithm is refused. https://w3c.github.io/webcrypto/#subtlecrypto-interface

const { DOMException, TypeError, bytes, crypto } = require("natives");
const { each, filter, includes, map, slice, uppercase } = require("platform/originals.js");
const { promising, resolved } = require("platform/promises.js");
const idl = require("platform/idl.js");
const { State, interfaces, isObject, needs, optional, refuseConstruction, toChoice, toCount } = idl;
const { toDictionary, toSequence, toState, toText, unwrap, wrap } = idl;

/** The bits in a block of each hash, which is the usual length of its keys. */
const BLOCK_BITS = { __proto__: null, "SHA-1": 512, "SHA-256": 512, "SHA-384": 1024, "SHA-512": 1024 };
const FORMATS = ["raw", "raw-secret", "spki", "pkcs8", "jwk"];
const USAGES = ["encrypt", "decrypt", "sign", "verify", "deriveKey", "deriveBits", "wrapKey", "unwrapKey"];
const HMAC_USAGES = ["sign", "verify"];

class KeyState extends State {
  /** @param {Uint8Array} secret @param {string} hash @param {number} length @param {boolean} isExtractable @param {string[]} usages */
  constructor(secret, hash, length, isExtractable, usages) {
    super();
    this.secret = secret;
    this.hash = hash;
    this.length = length;
    this.isExtractable = isExtractable;
    this.usages = usages;
    // Scripts can change these two.
    this.shownAlgorithm = { name: "HMAC", length, hash: { name: hash } };
    this.shownUsages = map(usages, toText);
    wrap(CryptoKey, this);
  }

  copy() {
    return new KeyState(this.secret, this.hash, this.length, this.isExtractable, this.usages).object;
  }

  show() {
    return { type: "secret", extractable: this.isExtractable, algorithm: this.shownAlgorithm, usages: this.shownUsages };
  }
}

class CryptoKey {
  constructor() {
    refuseConstruction();
  }

  get type() {
    unwrap(this, KeyState);
    return "secret";
  }

  get extractable() {
    return unwrap(this, KeyState).isExtractable;
  }

  get algorithm() {
    return unwrap(this, KeyState).shownAlgorithm;
  }

  get usages() {
    return unwrap(this, KeyState).shownUsages;
  }
}

/** @param {unknown} algorithm A name, or an object that has one. */
function nameOf(algorithm) {
  if (!isObject(algorithm)) return `${algorithm}`;
  const name = algorithm.name;
  if (name === undefined) throw new TypeError("The algorithm needs a name");
  return `${name}`;
}

/** @param {string} name @param {string} operation */
function unsupported(name, operation) {
  const message = `${operation} does not support "${describe(name)}". Colobus has only SHA digests and HMAC`;
  return new DOMException(message, "NotSupportedError");
}

/** @param {unknown} algorithm @param {string} operation */
function toHash(algorithm, operation) {
  const name = nameOf(algorithm);
  // Upper case makes an S of more than an s.
  if (!(uppercase(name) in BLOCK_BITS) || name[0] === "\u017f") throw unsupported(name, operation);
  return uppercase(name);
}

/** @param {unknown} algorithm @param {string} operation */
function checkIsHmac(algorithm, operation) {
  const name = nameOf(algorithm);
  if (uppercase(name) !== "HMAC") throw unsupported(name, operation);
}

/** @param {any} algorithm @param {string} operation */
function toKeyParameters(algorithm, operation) {
  checkIsHmac(algorithm, operation);
  const hash = isObject(algorithm) ? algorithm.hash : undefined;
  if (hash === undefined) throw new TypeError("HMAC needs a hash");
  return { hash: toHash(hash, operation), length: optional(algorithm.length, toCount, 2 ** 32 - 1) };
}

/** @param {unknown} usages */
function toUsages(usages) {
  return toSequence(usages, (usage) => toChoice(usage, USAGES));
}

/** In their usual order, once each. @param {string[]} usages */
function hmacUsages(usages) {
  each(usages, (usage) => {
    if (!includes(HMAC_USAGES, usage)) throw new DOMException(`An HMAC key cannot ${usage}`, "SyntaxError");
  });
  return filter(HMAC_USAGES, (usage) => includes(usages, usage));
}

/** @param {Uint8Array} secret @param {string} hash @param {number} length @param {unknown} extractable @param {string[]} usages */
function makeKey(secret, hash, length, extractable, usages) {
  if (usages.length === 0) throw new DOMException("A secret key needs at least one usage", "SyntaxError");
  if (length % 8 !== 0) secret[bytes.lengthOf(secret) - 1] &= 0xff00 >> length % 8;
  return new KeyState(secret, hash, length, !!extractable, usages).object;
}

/** @param {string} message */
function dataError(message) {
  return new DOMException(message, "DataError");
}

/** @param {string} hash */
function jwkAlgorithm(hash) {
  return `HS${slice(hash, "SHA-".length)}`;
}

/** @param {unknown} data @param {string} hash @param {unknown} extractable @param {string[]} usages @returns {Uint8Array} */
function secretOfJwk(data, hash, extractable, usages) {
  if (bytes.isSource(data)) throw new TypeError("A JWK must be an object with its members");
  const { alg, ext, k, key_ops, kty, use } = toDictionary(data);
  const operations = optional(key_ops, toSequence, toText);
  if (optional(kty, toText) !== "oct") throw dataError('The JWK\'s "kty" must be "oct"');
  const secret = k === undefined ? undefined : crypto.decodeBase64Url(`${k}`);
  if (secret === undefined) throw dataError('The JWK\'s "k" must be base64url');
  if (alg !== undefined && `${alg}` !== jwkAlgorithm(hash)) throw dataError(`The JWK's "alg" does not match ${hash}`);
  if (usages.length > 0 && use !== undefined && `${use}` !== "sig") throw dataError('The JWK\'s "use" must be "sig"');
  if (operations !== undefined) {
    each(USAGES, (usage) => {
      const count = filter(operations, (operation) => operation === usage).length;
      if (count > 1) throw dataError(`The JWK's "key_ops" repeat "${usage}"`);
      if (count === 0 && includes(usages, usage)) throw dataError(`The JWK's "key_ops" lack "${usage}"`);
    });
  }
  if (ext !== undefined && !ext && extractable) throw dataError("The JWK is not extractable");
  return secret;
}

/** @param {unknown} algorithm @param {unknown} key @param {string} usage */
function usableKey(algorithm, key, usage) {
  const state = toState(key, KeyState, "a CryptoKey");
  checkIsHmac(algorithm, usage);
  if (!includes(state.usages, usage)) throw new DOMException(`The key may not ${usage}`, "InvalidAccessError");
  return state;
}

class SubtleState extends State {}

/** Runs a method. @param {unknown} receiver @param {string} name @param {number} count @param {number} given @param {() => unknown} body */
function perform(receiver, name, count, given, body) {
  return promising(() => {
    unwrap(receiver, SubtleState);
    needs(name, count, given);
    return resolved(body());
  });
}

/** A method that none of the algorithms has. @param {unknown} receiver @param {string} name @param {unknown} algorithm */
function refuse(receiver, name, algorithm) {
  return perform(receiver, name, 0, 0, () => {
    throw unsupported(nameOf(algorithm), name);
  });
}

class SubtleCrypto {
  constructor() {
    refuseConstruction();
  }

  digest(algorithm, data) {
    return perform(this, "digest", 2, arguments.length, () => {
      bytes.checkSource(data);
      return bytes.bufferOf(crypto.digest(toHash(algorithm, "digest"), data));
    });
  }

  sign(algorithm, key, data) {
    return perform(this, "sign", 3, arguments.length, () => {
      bytes.checkSource(data);
      const { hash, secret } = usableKey(algorithm, key, "sign");
      return bytes.bufferOf(crypto.sign(hash, secret, data));
    });
  }

  verify(algorithm, key, signature, data) {
    return perform(this, "verify", 4, arguments.length, () => {
      bytes.checkSource(signature);
      bytes.checkSource(data);
      const { hash, secret } = usableKey(algorithm, key, "verify");
      return crypto.verify(hash, secret, data, signature);
    });
  }

  generateKey(algorithm, extractable, keyUsages) {
    return perform(this, "generateKey", 3, arguments.length, () => {
      const wanted = toUsages(keyUsages);
      const { hash, length = BLOCK_BITS[hash] } = toKeyParameters(algorithm, "generateKey");
      const usages = hmacUsages(wanted);
      if (length === 0) throw new DOMException("A key cannot be empty", "OperationError");
      return makeKey(crypto.randomBytes(toInteger((length + 7) / 8)), hash, length, extractable, usages);
    });
  }

  importKey(format, keyData, algorithm, extractable, keyUsages) {
    return perform(this, "importKey", 5, arguments.length, () => {
      format = toChoice(format, FORMATS);
      const wanted = toUsages(keyUsages);
      const { hash, length } = toKeyParameters(algorithm, "importKey");
      if (format !== "jwk") bytes.checkSource(keyData);
      const usages = hmacUsages(wanted);
      if (format === "spki" || format === "pkcs8") throw unsupported(format, "HMAC");
      const secret = format === "jwk" ? secretOfJwk(keyData, hash, extractable, usages) : bytes.concat([keyData]);
      const bits = bytes.lengthOf(secret) * 8;
      if (bits === 0) throw dataError("A key cannot be empty");
      if (length > bits || length <= bits - 8) throw dataError(`The key has ${bits} bits, and not ${length}`);
      return makeKey(secret, hash, length ?? bits, extractable, usages);
    });
  }

  exportKey(format, key) {
    return perform(this, "exportKey", 2, arguments.length, () => {
      format = toChoice(format, FORMATS);
      const { hash, isExtractable, secret, usages } = toState(key, KeyState, "a CryptoKey");
      if (!isExtractable) throw new DOMException("The key is not extractable", "InvalidAccessError");
      if (format === "spki" || format === "pkcs8") throw unsupported(format, "HMAC");
      if (format !== "jwk") return bytes.bufferOf(bytes.concat([secret]));
      const k = crypto.encodeBase64Url(secret);
      return { key_ops: map(usages, toText), ext: true, alg: jwkAlgorithm(hash), kty: "oct", k };
    });
  }

  encrypt(algorithm, _key, _data) {
    return refuse(this, "encrypt", algorithm);
  }

  decrypt(algorithm, _key, _data) {
    return refuse(this, "decrypt", algorithm);
  }

  deriveBits(algorithm, _baseKey) {
    return refuse(this, "deriveBits", algorithm);
  }

  deriveKey(algorithm, _baseKey, _derivedKeyType, _extractable, _keyUsages) {
    return refuse(this, "deriveKey", algorithm);
  }

  wrapKey(_format, _key, _wrappingKey, algorithm) {
    return refuse(this, "wrapKey", algorithm);
  }

  unwrapKey(_format, _wrappedKey, _unwrappingKey, algorithm, _keyAlgorithm, _extractable, _keyUsages) {
    return refuse(this, "unwrapKey", algorithm);
  }
}

module.exports = { ...interfaces({ CryptoKey, SubtleCrypto }), subtle: wrap(SubtleCrypto, new SubtleState()) };
