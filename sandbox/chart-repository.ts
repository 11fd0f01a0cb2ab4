import { mkdtempSync, readdirSync, readFileSync } from "node:fs";
import http from "node:http";
import path from "node:path";
import { parse } from "yaml";
import { LOOPBACK, type Servers } from "./host/http";
import type { Processes } from "./host/processes";

/** Small charts with the names, the versions, the required values and the webhooks of the controllers' real ones. */
export const STAND_IN_CHARTS = path.join(__dirname, "charts");

/** Serves each chart folder in `parent` from a Helm repository on loopback, and returns its URL. */
export async function serveCharts(processes: Processes, servers: Servers, parent: string): Promise<string> {
  const out = mkdtempSync(path.join(processes.dir, "charts-"));
  const files = new Map<string, Buffer | string>();
  const entries: Record<string, object[]> = {};
  for (const folder of readdirSync(parent)) {
    const { apiVersion, name, version } = parse(readFileSync(path.join(parent, folder, "Chart.yaml"), "utf8"));
    const archive = `${name}-${version}.tgz`;
    const { status, stderr } = await processes.run("tar", ["-czhf", path.join(out, archive), "-C", parent, folder]);
    if (status !== 0) throw new Error(`tar could not pack ${folder}:\n${stderr}`);
    files.set(`/${archive}`, readFileSync(path.join(out, archive)));
    entries[name] = [{ apiVersion, name, version, urls: [archive] }];
  }
  files.set("/index.yaml", JSON.stringify({ apiVersion: "v1", entries }));
  const server = http.createServer(({ url = "" }, response) =>
    response.writeHead(files.has(url) ? 200 : 404).end(files.get(url)),
  );
  return `http://${LOOPBACK}:${await servers.listen(server)}`;
}
