export interface NodeIdentity {
  entryType: string;
  username: string;
  /** The Kubernetes groups that the node role's aws-auth mapping must have. */
  groups: string[];
}

const EC2_USERNAME = "system:node:{{EC2PrivateDNSName}}";
const GROUPS = ["system:bootstrappers", "system:nodes"];

export const LINUX: NodeIdentity = { entryType: "EC2_LINUX", username: EC2_USERNAME, groups: GROUPS };
export const WINDOWS: NodeIdentity = {
  entryType: "EC2_WINDOWS",
  username: EC2_USERNAME,
  groups: [...GROUPS, "eks:kube-proxy-windows"],
};
export const FARGATE: NodeIdentity = {
  entryType: "FARGATE_LINUX",
  username: "system:node:{{SessionName}}",
  groups: [...GROUPS, "system:node-proxier"],
};

export const NODE_IDENTITIES: NodeIdentity[] = [
  LINUX,
  WINDOWS,
  FARGATE,
  { entryType: "EC2", username: "system:node:{{SessionName}}", groups: GROUPS },
  { entryType: "HYBRID_LINUX", username: "system:node:{{SessionName}}", groups: GROUPS },
];

export const identityFor = (amiType: string): NodeIdentity => (amiType.startsWith("WINDOWS") ? WINDOWS : LINUX);
