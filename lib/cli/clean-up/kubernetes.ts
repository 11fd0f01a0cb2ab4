import { request } from "node:https";
import { text } from "node:stream/consumers";
import { Aws, ClusterDescription } from "./aws";

const TOKEN_LIFETIME_MS = 5 * 60_000;

/** Calls the Kubernetes API. It gives undefined for an object or a kind that the cluster does not have. */
export type Kubernetes = <Result>(method: "GET" | "DELETE", path: string) => Promise<Result | undefined>;

export function kubernetesApi(aws: Aws, { name, endpoint, certificateAuthority }: ClusterDescription): Kubernetes {
  const ca = Buffer.from(certificateAuthority.data, "base64");
  let [token, expires] = ["", 0];
  return async (method, path) => {
    if (Date.now() > expires) {
      ({ token } = (await aws<{ status: { token: string } }>("eks", "get-token", "--cluster-name", name)).status);
      expires = Date.now() + TOKEN_LIFETIME_MS;
    }
    const options = { method, ca, headers: { authorization: `Bearer ${token}` }, signal: AbortSignal.timeout(60_000) };
    const [status, body] = await new Promise<[number, string]>((resolve, reject) => {
      request(endpoint + path, options, (reply) =>
        text(reply).then((all) => resolve([reply.statusCode ?? 0, all]), reject),
      )
        .on("error", (error) =>
          reject(new Error(`The Kubernetes API at ${endpoint} cannot be reached: ${error.message}`)),
        )
        .end();
    });
    if (status === 404) return undefined;
    if (status >= 300) throw new Error(`Kubernetes answered ${method} ${path} with the status ${status}: ${body}`);
    return JSON.parse(body);
  };
}
