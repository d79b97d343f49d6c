import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { tool } from "../../rehearsal/tools";

/** A Helm repository on loopback that holds one chart. Its files are written to `folder`. */
export async function serveChart(chart: string, folder: string) {
  execFileSync(tool("helm"), ["package", chart, "--destination", folder]);
  execFileSync(tool("helm"), ["repo", "index", folder]);
  const server = createServer((request, response) => response.end(readFileSync(join(folder, request.url))));
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, close: () => server.close() };
}
