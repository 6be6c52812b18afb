// The `crypto` object. https://w3c.github.io/webcrypto/#crypto-interface

const { fillRandomly, randomUuid } = require("natives").crypto;
const { State, interfaces, refuseConstruction, unwrap, wrap } = require("platform/idl.js");

class CryptoState extends State {}

class Crypto {
  constructor() {
    refuseConstruction();
  }

  get subtle() {
    unwrap(this, CryptoState);
    return require("crypto/subtle.js").subtle;
  }

  getRandomValues(array) {
    unwrap(this, CryptoState);
    fillRandomly(array);
    return array;
  }

  randomUUID() {
    unwrap(this, CryptoState);
    return randomUuid();
  }
}

module.exports = { ...interfaces({ Crypto }), crypto: wrap(Crypto, new CryptoState()) };
