// @ts-check
// Signs tokens with HS256, and verifies good and bad ones.

import { SignJWT, calculateJwkThumbprint, decodeProtectedHeader, exportJWK, jwtVerify } from "jose";

const secret = new TextEncoder().encode("a secret that is long enough for HS256");
const token = await new SignJWT({ role: "éditeur" })
  .setProtectedHeader({ alg: "HS256", typ: "JWT" })
  .setSubject("ada")
  .setIssuedAt(1_700_000_000)
  .setExpirationTime(1_700_003_600)
  .sign(secret);
console.log(token, decodeProtectedHeader(token));

const inTime = { currentDate: new Date(1_700_000_060_000) };
console.log((await jwtVerify(token, secret, inTime)).payload);
console.log(await jwtVerify(token, secret.toReversed(), inTime).catch((error) => error.code));
console.log(await jwtVerify(token, secret, { currentDate: new Date(2e12) }).catch((error) => error.code));
console.log(await calculateJwkThumbprint(await exportJWK(secret)));
