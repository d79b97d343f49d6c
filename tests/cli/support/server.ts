// An HTTPS server on loopback.
import { generateKeyPairSync } from "node:crypto";
import { once } from "node:events";
import type { IncomingHttpHeaders } from "node:http";
import { createServer } from "node:https";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { generate } from "selfsigned";

export interface Request {
  method: string;
  url: URL;
  headers: IncomingHttpHeaders;
  body: string;
}

export interface Reply {
  status?: number;
  headers?: Record<string, string>;
  body?: unknown;
}

/** A reply that never comes, as behind a firewall that drops packets. */
export const SILENCE: Reply = { status: 0 };

/** The connection is cut after the request has arrived. */
export const RESET: Reply = { status: 0 };

const [DNS_NAME, IP_ADDRESS] = [2, 7];
/** One for all certificates, since a new RSA key costs more than most tests. Clients tell the certificates apart by owner. */
const KEY_PAIR = generateKeyPairSync("rsa", {
  modulusLength: 2048,
  publicKeyEncoding: { type: "spki", format: "pem" },
  privateKeyEncoding: { type: "pkcs1", format: "pem" },
});
const certificates = new Map<string, { cert: string; private: string }>();

/** Self-signed. With a host name it names no address, like those of HPCC's chart. */
export function certificate(owner: string, hostName?: string, daysOld = 1) {
  const altNames = [hostName ? { type: DNS_NAME, value: hostName } : { type: IP_ADDRESS, ip: "127.0.0.1" }];
  const options = {
    keyPair: KEY_PAIR,
    algorithm: "sha256",
    notBeforeDate: new Date(Date.now() - daysOld * 86_400_000),
    extensions: [{ name: "subjectAltName", altNames }],
  };
  if (!certificates.has(owner)) certificates.set(owner, generate([{ name: "commonName", value: owner }], options));
  return certificates.get(owner);
}

export abstract class Server {
  url = "";
  readonly requests: Request[] = [];
  /** Answers before the service does, unless it returns undefined. */
  intercept: (request: Request) => Reply | undefined = () => undefined;
  private server;

  constructor(public identity: { cert: string; private: string }) {}

  protected abstract answer(request: Request): Reply;

  async start() {
    this.server = createServer({ cert: this.identity.cert, key: this.identity.private }, async (incoming, response) => {
      const { method, headers } = incoming;
      const request = { method, headers, url: new URL(incoming.url, this.url), body: await text(incoming) };
      this.requests.push(request);
      const reply = this.intercept(request) ?? this.answer(request);
      if (reply === RESET) incoming.socket.destroy();
      if (reply.status === 0) return;
      response.writeHead(reply.status ?? 200, { "content-type": "application/json", ...reply.headers });
      response.end(typeof reply.body === "string" ? reply.body : JSON.stringify(reply.body));
    });
    await once(this.server.listen(0, "127.0.0.1"), "listening");
    this.url = `https://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
  }

  serve(identity: Server["identity"]) {
    this.identity = identity;
    this.server.setSecureContext({ cert: identity.cert, key: identity.private });
  }

  close() {
    this.server.close();
    this.server.closeAllConnections();
  }
}
