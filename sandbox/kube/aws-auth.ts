import { parse, stringify } from "yaml";
import type { Kube } from "./control-planes";

const CONFIG_MAPS = "/api/v1/namespaces/kube-system/configmaps";

export interface Row {
  rolearn?: string;
  userarn?: string;
  username?: string;
  groups?: string[];
}

export interface AwsAuth {
  roles: Row[];
  users: Row[];
  accounts: unknown[];
}

interface ConfigMap {
  metadata: object;
  data?: Record<string, string>;
}

/** A value that is not a YAML list contains no mappings. */
function parseList<T>(source = ""): T[] {
  try {
    const value: unknown = parse(source, { logLevel: "error" });
    return Array.isArray(value) ? value.filter((item) => item !== null) : [];
  } catch {
    return [];
  }
}

async function fetchConfigMap(kube: Kube): Promise<ConfigMap | undefined> {
  const { status, body } = await kube.request("GET", `${CONFIG_MAPS}/aws-auth`);
  if (status === 404) return undefined;
  if (status !== 200) throw new Error(`Reading aws-auth failed: ${body}`);
  return JSON.parse(body);
}

export async function readAwsAuth(kube: Kube): Promise<AwsAuth> {
  const { mapRoles, mapUsers, mapAccounts } = (await fetchConfigMap(kube))?.data ?? {};
  return { roles: parseList(mapRoles), users: parseList(mapUsers), accounts: parseList(mapAccounts) };
}

/** Rewrites `mapRoles` as EKS does, unless `edit` returns nothing. */
export async function editRoles(kube: Kube, edit: (rows: Row[]) => Row[] | undefined): Promise<void> {
  for (;;) {
    const current = await fetchConfigMap(kube);
    const rows = edit(parseList(current?.data?.mapRoles));
    if (!rows) return;
    const next = { metadata: { name: "aws-auth" }, ...current, data: { ...current?.data, mapRoles: stringify(rows) } };
    // This is the field manager name that EKS uses, which users see in server-side apply conflicts.
    const { status, body } = current
      ? await kube.request("PUT", `${CONFIG_MAPS}/aws-auth?fieldManager=vpcLambda`, next)
      : await kube.request("POST", `${CONFIG_MAPS}?fieldManager=vpcLambda`, next);
    if (status < 300) return;
    const lostRace = status === 409 || (status === 404 && current !== undefined);
    if (!lostRace) throw new Error(`Writing aws-auth failed: ${body}`);
  }
}
