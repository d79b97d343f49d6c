// The part of the kubelet's API behind `kubectl logs`.
import { once } from "node:events";
import { createReadStream, existsSync } from "node:fs";
import type { ServerResponse } from "node:http";
import { createServer } from "node:https";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";

export interface Log {
  readonly file: string;
  readonly hasEnded: () => boolean;
}

export interface LogServer {
  /** On this machine's loopback. */
  readonly port: number;
  close(): void;
}

async function send({ file, hasEnded }: Log, query: URLSearchParams, response: ServerResponse): Promise<void> {
  const follow = query.get("follow") === "true";
  for (let start = 0, isLast = false; !isLast && !response.destroyed;) {
    isLast = !follow || hasEnded();
    const more = existsSync(file) ? await buffer(createReadStream(file, { start })) : Buffer.alloc(0);
    const tail = start === 0 && query.get("tailLines");
    start += more.length;
    response.write(
      tail
        ? more
            .toString()
            .split("\n")
            .slice(-Number(tail) - 1)
            .join("\n")
        : more,
    );
    if (!isLast) await sleep(100);
  }
  response.end();
}

export async function serveLogs(
  tls: { cert: string; key: string },
  logOf: (pod: string, container: string) => Log,
): Promise<LogServer> {
  const server = createServer(tls, ({ url = "" }, response) => {
    const { pathname, searchParams } = new URL(url, "https://kubelet");
    const [, pod, container] = /^\/containerLogs\/[\w.-]+\/([\w.-]+)\/([\w.-]+)$/.exec(pathname) ?? [];
    if (pod === undefined || container === undefined) response.writeHead(404).end();
    else send(logOf(pod, container), searchParams, response).catch(() => response.destroy());
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    port: (server.address() as AddressInfo).port,
    close: () => {
      server.close().closeAllConnections();
    },
  };
}
