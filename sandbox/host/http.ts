import http from "node:http";
import https from "node:https";
import net from "node:net";
import { buffer } from "node:stream/consumers";
import type { Certificate } from "./certificate";

export const LOOPBACK = "127.0.0.1";

export interface Reply {
  status: number;
  headers: http.OutgoingHttpHeaders;
  body: string;
}

export type Handler = (request: http.IncomingMessage, body: Buffer) => Promise<Reply>;

export function jsonReply(value: unknown, status = 200, headers: http.OutgoingHttpHeaders = {}): Reply {
  return { status, headers: { "content-type": "application/json", ...headers }, body: JSON.stringify(value) };
}

export function xmlReply(body: string, status = 200): Reply {
  return { status, headers: { "content-type": "text/xml" }, body };
}

export function send(url: string, options: https.RequestOptions = {}, body: Buffer | string = ""): Promise<Reply> {
  const { "transfer-encoding": _, ...given } = (options.headers ?? {}) as http.OutgoingHttpHeaders;
  const headers = { ...given, "content-length": Buffer.byteLength(body) };
  return new Promise((resolve, reject) => {
    (url.startsWith("https:") ? https : http)
      .request(url, { ...options, headers, agent: false }, (response) => {
        const head = { status: response.statusCode ?? 0, headers: response.headers };
        buffer(response).then((bytes) => resolve({ ...head, body: bytes.toString() }), reject);
      })
      .on("error", reject)
      .end(body);
  });
}

function listen(server: net.Server): Promise<number> {
  return new Promise((resolve, reject) => {
    server.on("error", reject).listen(0, LOOPBACK, () => resolve((server.address() as net.AddressInfo).port));
  });
}

/** Calls `start` with a free port, and again if another program took that port in the meantime. */
export async function onFreePort<T>(start: (port: number) => Promise<T>): Promise<T> {
  for (let attempt = 1; ; attempt++) {
    const server = net.createServer();
    const port = await listen(server);
    await new Promise((resolve) => server.close(resolve));
    try {
      return await start(port);
    } catch (error) {
      if (attempt === 5 || !/address already in use/i.test(String(error))) throw error;
    }
  }
}

function listener(handler: Handler): http.RequestListener {
  return (request, response) =>
    void buffer(request)
      .then((body) => handler(request, body))
      .catch((error: unknown) => jsonReply({ message: String(error) }, 400))
      .then(({ status, headers, body }) => {
        const { "transfer-encoding": _, connection, ...kept } = headers;
        // The response to a HEAD request reports the length of the body that it omits.
        const length = (request.method === "HEAD" && kept["content-length"]) || Buffer.byteLength(body);
        response.writeHead(status, { ...kept, "content-length": length }).end(body);
      });
}

// Closing an idle connection would race with the client's next request.
const KEEP_OPEN = { keepAliveTimeout: 0 };

/** The servers that run in this process, each on a free loopback port. */
export class Servers {
  private readonly open = new Map<net.Server, Set<net.Socket>>();

  async http(handler: Handler): Promise<string> {
    return `http://${LOOPBACK}:${await this.listen(http.createServer(KEEP_OPEN, listener(handler)))}`;
  }

  async https({ key, cert }: Certificate, handler: Handler): Promise<string> {
    const server = https.createServer({ key, cert, ...KEEP_OPEN }, listener(handler));
    return `https://${LOOPBACK}:${await this.listen(server)}`;
  }

  listen(server: net.Server): Promise<number> {
    const sockets = new Set<net.Socket>();
    this.open.set(server, sockets);
    server.on("connection", (socket) => sockets.add(socket.on("close", () => sockets.delete(socket))));
    return listen(server);
  }

  close(server: net.Server): void {
    server.close();
    for (const socket of this.open.get(server) ?? []) socket.destroy();
    this.open.delete(server);
  }

  closeAll(): void {
    for (const server of this.open.keys()) this.close(server);
  }
}
