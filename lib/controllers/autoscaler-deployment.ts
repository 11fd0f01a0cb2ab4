import { DeploymentV1 } from "@cdktf/provider-kubernetes/lib/deployment-v1";
import { TerraformMetaArguments } from "cdktf";
import { Construct } from "constructs";
import { expr, isKnown, text, textMap } from "../core/text";
import { AUTOSCALER_PATCHES, AUTOSCALER_REPOSITORY } from "../facts/autoscaler";
import { discoveryTags } from "../nodes/group-tags";
import { AUTOSCALER } from "./autoscaler-rbac";
import { ClusterAutoscalerProps } from "./options";

export function declareDeployment(
  scope: Construct,
  props: ClusterAutoscalerProps,
  meta: TerraformMetaArguments,
): DeploymentV1 {
  const { cluster } = props;
  const labels = { "app.kubernetes.io/name": AUTOSCALER.name };
  const container = {
    name: AUTOSCALER.name,
    image: props.image === undefined ? imageFor(cluster.version) : text(props.image),
    command: ["./cluster-autoscaler", ...flags(props).map(text)],
    // Pods cannot reach the instance metadata service (IMDS) to find the region.
    env: [{ name: "AWS_REGION", value: cluster.region }],
    resources: { requests: { cpu: "100m", memory: "600Mi" }, limits: { memory: "600Mi" } },
    securityContext: { allowPrivilegeEscalation: false, readOnlyRootFilesystem: true, capabilities: { drop: ["ALL"] } },
  };
  return new DeploymentV1(scope, "Resource", {
    ...meta,
    metadata: { ...AUTOSCALER, labels },
    // The Deployment is created before the nodes, while the Kubernetes provider's token is still valid, so its pods
    // cannot start yet.
    waitForRollout: false,
    spec: {
      replicas: "1",
      selector: { matchLabels: labels },
      template: {
        metadata: { labels },
        spec: {
          serviceAccountName: AUTOSCALER.name,
          priorityClassName: "system-cluster-critical",
          nodeSelector: textMap({ "kubernetes.io/os": "linux", ...props.nodeSelector }),
          toleration: [{ key: "CriticalAddonsOnly", operator: "Exists" }],
          securityContext: {
            runAsNonRoot: true,
            runAsUser: "65534",
            fsGroup: "65534",
            seccompProfile: { type: "RuntimeDefault" },
          },
          container: [container],
        },
      },
    },
  });
}

function imageFor(version: string): string {
  const patch = isKnown(version)
    ? (AUTOSCALER_PATCHES[version] ?? 0)
    : expr`lookup(${AUTOSCALER_PATCHES}, ${version}, 0)`;
  return `${AUTOSCALER_REPOSITORY}:v${version}.${patch}`;
}

function flags({ cluster, extraArgs = [] }: ClusterAutoscalerProps): string[] {
  const { name, network } = cluster._settings;
  const own = [
    "--cloud-provider=aws",
    `--node-group-auto-discovery=asg:tag=${discoveryTags(name).join(",")}`,
    "--expander=least-waste",
    "--balance-similar-node-groups=true",
    ...(network?._spec?.nat === "none" ? ["--aws-use-static-instance-list=true"] : []),
  ];
  const given = new Set(extraArgs.map((flag) => flag.split("=")[0]));
  return [...own.filter((flag) => !given.has(flag.split("=")[0])), ...extraArgs];
}
