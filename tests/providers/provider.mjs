// A real OpenID Connect provider on loopback. Arguments: the return addresses that it allows.
// Any login works. One with an @ is also the person's address, unverified if it begins with "?".

import { generateKeyPairSync } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import Provider from "oidc-provider";

const server = createServer().listen(0, "127.0.0.1");
await once(server, "listening");
// To a browser, localhost is another site than 127.0.0.1.
const issuer = `http://localhost:${server.address().port}`;
const { privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });

const provider = new Provider(issuer, {
  clients: [{ client_id: "fewest", client_secret: "secret", redirect_uris: process.argv.slice(2) }],
  claims: { email: ["email", "email_verified", "name"] },
  cookies: { keys: ["for tests"] },
  jwks: { keys: [privateKey.export({ format: "jwk" })] },
  pkce: { required: () => true },
  features: { devInteractions: { enabled: false } }, // Its pages load a font from the internet.
  findAccount: (_, sub) => ({
    accountId: sub,
    claims: () => ({
      sub,
      name: "A Real Name",
      ...(sub.includes("@") && { email: sub.replace("?", ""), email_verified: sub[0] !== "?" }),
    }),
  }),
});

async function interact(request, response) {
  if (request.method === "GET") {
    response.setHeader("Content-Type", "text/html");
    return response.end(`<form method="post"><input name="login" aria-label="Login">
      <button>Enter</button><button name="error" value="access_denied">Cancel</button></form>`);
  }
  const { login: accountId, error } = Object.fromEntries(new URLSearchParams(await text(request)));
  if (error) return provider.interactionFinished(request, response, { error });
  const grant = new provider.Grant({ accountId, clientId: "fewest" });
  grant.addOIDCScope("openid email");
  const result = { login: { accountId }, consent: { grantId: await grant.save() } };
  return provider.interactionFinished(request, response, result);
}

const answer = provider.callback();
server.on("request", (request, response) =>
  (request.url.startsWith("/interaction/") ? interact : answer)(request, response),
);
console.log(`Issuer: ${issuer}`);
process.stdin.on("end", () => process.exit()).resume();
