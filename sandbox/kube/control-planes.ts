import { randomUUID } from "node:crypto";
import { writeFileSync } from "node:fs";
import path from "node:path";
import tls from "node:tls";
import { type Certificate, makeCertificate } from "../host/certificate";
import { LOOPBACK, onFreePort, type Reply, send, type Servers } from "../host/http";
import type { Daemon, Processes } from "../host/processes";

export interface Webhook {
  url: string;
  caFile: string;
}

export interface Kube {
  endpoint: string;
  /** In base64, as EKS reports it. */
  certificateAuthority: string;
  /** The path of a kubeconfig for the inspector, an administrator that needs no access entry or aws-auth mapping. */
  kubeconfig: string;
  ready(): Promise<unknown>;
  /** Calls the API as the inspector. */
  request(method: string, target: string, body?: object): Promise<Reply>;
  /** Sets what runs when the API server has started, before it serves anyone else. */
  whenStarted(hook: StartHook): void;
  stop(): void;
}

type StartHook = (isRunning: () => boolean, call: Kube["request"]) => Promise<void>;

/**
 * One kube-apiserver per cluster, on a shared etcd. They are the slowest part of the sandbox and many stacks never
 * call them, so each starts on its first request, which a relay holds until then.
 */
export class ControlPlanes {
  private etcd?: Promise<string>;

  constructor(
    private readonly processes: Processes,
    private readonly servers: Servers,
    private readonly webhook: Webhook,
  ) {}

  async create(id: string): Promise<Kube> {
    const certificate = await makeCertificate(this.processes, `kube-${id}`);
    const token = randomUUID();
    const call = (port: number, method: string, target: string, body?: object): Promise<Reply> => {
      const headers = {
        authorization: `Bearer ${token}`,
        "content-type": method === "PATCH" ? "application/merge-patch+json" : "application/json",
      };
      return send(
        `https://${LOOPBACK}:${port}${target}`,
        { method, headers, ca: certificate.cert },
        JSON.stringify(body),
      );
    };

    let daemon: Daemon | undefined;
    let started: Promise<number> | undefined;
    let stopped = false;
    let onStart: StartHook | undefined;
    const ready = (): Promise<number> =>
      (started ??= onFreePort(async (port) => {
        const flags = await this.flags(id, port, certificate, token);
        if (stopped) throw new Error("The cluster has been deleted.");
        daemon = this.processes.daemon(`kube-${id}`, "kube-apiserver", flags);
        for (const target of ["/readyz", "/api/v1/namespaces/kube-system", "/api/v1/namespaces/default"]) {
          await daemon.until(async () => (await call(port, "GET", target)).status === 200);
        }
        await onStart?.(
          () => !stopped,
          (method, target, body) => call(port, method, target, body),
        );
        return port;
      }));

    // A deleted namespace remains until the namespace controller has emptied it. That controller also starts on demand.
    let controller: Daemon | undefined;
    const watchForNamespaceDeletion = (request: Buffer): void => {
      if (controller || !/^DELETE \/api\/v1\/namespaces\/[^/ ]+ /.test(request.toString("latin1", 0, 200))) return;
      const flags = [
        `--kubeconfig=${kubeconfig}`,
        "--controllers=namespace",
        "--leader-elect=false",
        "--secure-port=0",
      ];
      controller = this.processes.daemon(`controller-${id}`, "kube-controller-manager", flags);
    };

    // The relay terminates TLS itself, because clients allow only ten seconds for a handshake.
    const relay = tls.createServer({ key: certificate.key, cert: certificate.cert }, (client) => {
      client.on("error", () => client.destroy());
      ready().then(
        (port) => {
          if (client.destroyed) return;
          const server = tls.connect({ host: LOOPBACK, port, ca: certificate.cert });
          server.on("error", () => client.destroy());
          client.on("close", () => server.destroy());
          client.on("data", watchForNamespaceDeletion).pipe(server).pipe(client);
        },
        (error: unknown) => client.end(`HTTP/1.1 503 Unavailable\r\nconnection: close\r\n\r\n${String(error)}`),
      );
    });
    const endpoint = `https://${LOOPBACK}:${await this.servers.listen(relay)}`;
    const kubeconfig = this.kubeconfig(`inspector-${id}`, endpoint, certificate.certFile, { token });

    return {
      endpoint,
      certificateAuthority: Buffer.from(certificate.cert).toString("base64"),
      kubeconfig,
      ready,
      request: async (method, target, body) => call(await ready(), method, target, body),
      whenStarted: (hook) => void (onStart = hook),
      stop: () => {
        stopped = true;
        this.servers.close(relay);
        daemon?.kill();
        controller?.kill();
      },
    };
  }

  private async flags(id: string, port: number, { keyFile, certFile }: Certificate, token: string): Promise<string[]> {
    const hook = (purpose: string): string =>
      this.kubeconfig(`${purpose}-${id}`, `${this.webhook.url}/${purpose}/${id}`, this.webhook.caFile, {});
    return Object.entries({
      "etcd-servers": await (this.etcd ??= this.startEtcd()),
      "etcd-prefix": `/${id}`,
      "bind-address": LOOPBACK,
      "advertise-address": LOOPBACK,
      "secure-port": port,
      "endpoint-reconciler-type": "none",
      "service-cluster-ip-range": "172.20.0.0/16",
      "tls-cert-file": certFile,
      "tls-private-key-file": keyFile,
      "service-account-key-file": certFile,
      "service-account-signing-key-file": keyFile,
      "service-account-issuer": `${this.webhook.url}/id/${id}`,
      "token-auth-file": this.write(`tokens-${id}.csv`, `${token},inspector,inspector,system:masters\n`),
      "authentication-token-webhook-config-file": hook("authenticate"),
      "authentication-token-webhook-version": "v1",
      "authentication-token-webhook-cache-ttl": "0s",
      "authorization-mode": "RBAC,Webhook",
      "authorization-webhook-config-file": hook("authorize"),
      "authorization-webhook-version": "v1",
      "authorization-webhook-cache-authorized-ttl": "1ms",
      "authorization-webhook-cache-unauthorized-ttl": "1ms",
      // Otherwise it calls a webhook at its Service's ClusterIP, which is an address outside the sandbox.
      "enable-aggregator-routing": true,
      "enable-priority-and-fairness": false,
      "watch-cache": false,
      profiling: false,
    }).map(([name, value]) => `--${name}=${value}`);
  }

  private startEtcd(): Promise<string> {
    return onFreePort(async (port) => {
      const url = `http://${LOOPBACK}:${port}`;
      const peer = `http://${LOOPBACK}:0`;
      const etcd = this.processes.daemon("etcd", "etcd", [
        `--data-dir=${path.join(this.processes.dir, `etcd-${port}`)}`,
        `--listen-client-urls=${url}`,
        `--advertise-client-urls=${url}`,
        `--listen-peer-urls=${peer}`,
        `--initial-advertise-peer-urls=${peer}`,
        `--initial-cluster=default=${peer}`,
      ]);
      await etcd.until(async (log) => log.includes("ready to serve client requests"));
      return url;
    });
  }

  private kubeconfig(name: string, server: string, caFile: string, user: object): string {
    const config = {
      apiVersion: "v1",
      kind: "Config",
      clusters: [{ name, cluster: { server, "certificate-authority": caFile } }],
      users: [{ name, user }],
      contexts: [{ name, context: { cluster: name, user: name } }],
      "current-context": name,
    };
    return this.write(`${name}.kubeconfig`, JSON.stringify(config));
  }

  private write(name: string, content: string): string {
    const file = path.join(this.processes.dir, name);
    writeFileSync(file, content);
    return file;
  }
}
