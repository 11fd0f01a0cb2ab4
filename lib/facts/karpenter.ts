// Source: the validation rules of Karpenter 1.14.1's CustomResourceDefinitions. As of 2026-08-21.

const OWN_TAGS = [
  "eks:eks-cluster-name",
  "karpenter.sh/nodepool",
  "karpenter.sh/nodeclaim",
  "karpenter.k8s.aws/ec2nodeclass",
];

/** Whether Karpenter sets the tag itself, and so refuses it in an EC2NodeClass. */
export function isKarpenterTag(key: string): boolean {
  return key.startsWith("kubernetes.io/cluster") || OWN_TAGS.includes(key);
}

/** Whether a NodePool may not have the key among its labels or requirements. */
export function isRestrictedLabel(key: string): boolean {
  const isKarpenters = (key.split("/")[0] ?? "").endsWith("karpenter.sh") && key !== "karpenter.sh/capacity-type";
  return isKarpenters || key === "kubernetes.io/hostname";
}

export const DURATION = /^(\d+[smh])+$/;

export const BUDGET = {
  nodes: /^((100|\d{1,2})%|\d+)$/,
  duration: /^(\d+[hm]|\d+h\d+m)(0s)?$/,
  schedule: /^(@(annually|yearly|monthly|weekly|daily|midnight|hourly)|\S+( +\S+){4})$/,
};

/** Each operating system's `amiFamily`, and the form of the version in its AMI alias, with an example. */
export const AMI_FAMILIES = {
  al2023: { name: "AL2023", form: /^v\d{8}$/, example: "v20260801" },
  bottlerocket: { name: "Bottlerocket", form: /^v\d+\.\d+\.\d+$/, example: "v1.52.0" },
};
