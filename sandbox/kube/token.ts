import { createHash, createHmac } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";

const PREFIX = "k8s-aws-v1.";
const LIFETIME_MS = 15 * 60_000;
// kube-apiserver caches an accepted token for ten seconds, and has no flag to change that.
const CACHE_MS = 10_500;

export interface Token {
  accessKey: string;
  region: string;
  mintedAt: number;
  isSignedFor(clusterName: string, secret: string): boolean;
}

const sha256 = (data: string): string => createHash("sha256").update(data).digest("hex");
const hmac = (key: Buffer, data: string): Buffer => createHmac("sha256", key).update(data).digest();
const encode = (value: string): string =>
  encodeURIComponent(value).replace(/[!'()*]/g, (char) => `%${char.charCodeAt(0).toString(16).toUpperCase()}`);

/**
 * The Signature Version 4 of a presigned `GetCallerIdentity` request. The cluster name is a signed header that the
 * token does not contain, so only the signature shows which cluster the token is for.
 */
export function signature(url: URL, clusterName: string, secret: string): string {
  const scope = (url.searchParams.get("X-Amz-Credential") ?? "").split("/").slice(1);
  const query = [...url.searchParams]
    .filter(([name]) => name !== "X-Amz-Signature")
    .map(([name, value]) => `${encode(name)}=${encode(value)}`)
    .sort()
    .join("&");
  const headers = `host:${url.host}\nx-k8s-aws-id:${clusterName}\n`;
  const request = ["GET", url.pathname, query, headers, "host;x-k8s-aws-id", sha256("")].join("\n");
  const toSign = ["AWS4-HMAC-SHA256", url.searchParams.get("X-Amz-Date"), scope.join("/"), sha256(request)].join("\n");
  return hmac(scope.reduce(hmac, Buffer.from(`AWS4${secret}`)), toSign).toString("hex");
}

export function parseToken(token: string): Token | undefined {
  const address = Buffer.from(token.slice(PREFIX.length), "base64url").toString();
  if (!token.startsWith(PREFIX) || !URL.canParse(address)) return undefined;
  const url = new URL(address);
  const [accessKey, , region] = (url.searchParams.get("X-Amz-Credential") ?? "").split("/");
  const date = url.searchParams.get("X-Amz-Date") ?? "";
  const mintedAt = Date.parse(date.replace(/^(\d{4})(\d\d)(\d\d)T(\d\d)(\d\d)/, "$1-$2-$3T$4:$5:"));
  if (!accessKey || !region || Number.isNaN(mintedAt)) return undefined;
  const isSignedFor: Token["isSignedFor"] = (clusterName, secret) =>
    signature(url, clusterName, secret) === url.searchParams.get("X-Amz-Signature");
  return { accessKey, region, mintedAt, isSignedFor };
}

/** Decides which authentication tokens have expired for one cluster. */
export class TokenClock {
  private notBefore = 0;
  private lastAccepted = 0;

  isLive({ mintedAt }: Token): boolean {
    return mintedAt >= Math.max(this.notBefore, Date.now() - LIFETIME_MS);
  }

  noteAccepted(): void {
    this.lastAccepted = Date.now();
  }

  /** Once this resolves, every token that was created before the call has expired, and a new token is valid. */
  async expire(): Promise<void> {
    // A token's timestamp has a resolution of one second.
    this.notBefore = (Math.floor(Date.now() / 1000) + 1) * 1000;
    const until = Math.max(this.notBefore, this.lastAccepted + CACHE_MS);
    while (Date.now() < until) await sleep(until - Date.now());
  }
}
