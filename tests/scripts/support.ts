// Servers on loopback, and a way to run a script as pulumi-command does.
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer as createHttpServer } from "node:http";
import { createServer as createHttpsServer } from "node:https";
import { connect } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { generate } from "selfsigned";
import STORED from "../../components/scripts/stored.json";
import { runProcess } from "../../rehearsal/run-process";

const ROOT = join(__dirname, "..", "..");
const INSTALLED = {
  "await-access": "components/aks/scripts/await-access.ts",
  prepare: "components/hpcc/scripts/prepare.ts",
  resume: "components/hpcc/scripts/resume.ts",
  "end-sessions": "components/features/logins/scripts/end-sessions.ts",
};

/** A name that only the tests' proxy can find. */
export const HIDDEN_HOST = "cluster.invalid";

let identity;
export function certificate() {
  const altNames = [
    { type: 2, value: HIDDEN_HOST },
    { type: 7, ip: "127.0.0.1" },
  ];
  const options = { keySize: 2048, algorithm: "sha256", extensions: [{ name: "subjectAltName", altNames }] };
  identity ??= generate([{ name: "commonName", value: "test" }], options);
  return { cert: identity.cert, key: identity.private };
}

/** Call it in a `describe`. What a test makes with the result is removed after that test. */
export function useLoopback() {
  const cleanUps = [];
  afterEach(() => cleanUps.splice(0).forEach((cleanUp) => cleanUp()));

  async function listen(server): Promise<number> {
    server.on("connection", (socket) => cleanUps.push(() => socket.destroy()));
    cleanUps.push(() => server.close());
    await once(server.listen(0, "127.0.0.1"), "listening");
    return server.address().port;
  }

  function folder() {
    const path = mkdtempSync(join(tmpdir(), "hpcc-aks-script-"));
    cleanUps.push(() => rmSync(path, { recursive: true }));
    return path;
  }

  return {
    /** `answer` gives a document, a `[status, document]`, or undefined to keep the caller waiting. */
    async api(answer) {
      const requests = [];
      const port = await listen(
        createHttpsServer(certificate(), async (incoming, response) => {
          const { pathname: path, searchParams: query } = new URL(incoming.url, "https://127.0.0.1");
          const body = JSON.parse((await text(incoming)) || "null");
          const request = { method: incoming.method, headers: incoming.headers, path, query, body };
          requests.push(request);
          const reply = answer(request);
          if (reply === undefined) return;
          const [status, document] = Array.isArray(reply) ? reply : [200, reply];
          response.writeHead(status).end(typeof document === "string" ? document : JSON.stringify(document));
        }),
      );
      const connection = (cluster = {}, user: object = { token: "secret" }) => ({
        cluster: {
          server: `https://127.0.0.1:${port}`,
          "certificate-authority-data": btoa(certificate().cert),
          ...cluster,
        },
        user,
      });
      return { port, requests, connection };
    },

    /** Leads every tunnel to the port on loopback, whatever host it names. */
    async proxy(port: number, { login = undefined, tls = false } = {}) {
      const targets = [];
      const server = tls ? createHttpsServer(certificate()) : createHttpServer();
      server.on("connect", ({ url, headers }, client) => {
        client.on("error", () => {});
        if (login && headers["proxy-authorization"] !== `Basic ${btoa(login)}`)
          return client.end("HTTP/1.1 407 Proxy Authentication Required\r\n\r\n");
        targets.push(url);
        const upstream = connect(port, "127.0.0.1", () => client.write("HTTP/1.1 200 OK\r\n\r\n"));
        client.pipe(upstream.on("error", () => {})).pipe(client);
      });
      return { host: `127.0.0.1:${await listen(server)}`, targets };
    },

    /** A port on which every connection is cut at once. */
    deadPort: () => listen(createHttpServer().on("connection", (socket) => socket.destroy())),

    /** A program in a folder of its own, which records its arguments and then runs the shell text. */
    program(name: string, shell: string) {
      const PATH = folder();
      const [command, log] = [join(PATH, name), join(PATH, "calls")];
      writeFileSync(log, "");
      writeFileSync(command, `#!/bin/sh\nprintf '%s|' "$@" >> '${log}'; echo >> '${log}'\n${shell}\n`, { mode: 0o755 });
      const calls = () =>
        readFileSync(log, "utf8")
          .split("\n")
          .slice(0, -1)
          .map((line) => line.split("|").slice(0, -1));
      return { PATH, command, calls };
    },

    file(content: string) {
      const path = join(folder(), "file");
      writeFileSync(path, content);
      return path;
    },

    /** A stored script runs from its bundle in an empty folder, as on a machine without the package. */
    run(
      name: keyof typeof STORED | keyof typeof INSTALLED,
      step: string,
      { CONNECTION, ...more }: Record<string, unknown>,
    ) {
      const env = { ...more, CONNECTION: JSON.stringify(CONNECTION) };
      return name in STORED
        ? runProcess(process.execPath, ["-", step], { cwd: folder(), env, input: STORED[name] })
        : runProcess(process.execPath, ["--require", "tsx/cjs", INSTALLED[name], step], { cwd: ROOT, env });
    },
  };
}
