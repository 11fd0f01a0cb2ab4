import { Construct } from "constructs";
import { ClusterOptions } from "../cluster-base/options";
import { ClusterSettings } from "../cluster-base/settings";
import { expr } from "../core/text";
import { sampleSubnets } from "../network/existing-subnets";
import { NetworkBase } from "../network/network-base";
import { nodePoolsOf } from "./auto-mode";
import { makesSecretsKey } from "./secrets-key";

/** A value that a running cluster cannot change. `id` and the wording of `value` are in users' state: never change them. */
export interface GuardedValue {
  readonly id: string;
  readonly option: string;
  readonly value: string;
  /** What the change would do. */
  readonly harm: string;
  readonly isSet?: boolean;
  /** It is the network's, which may be in another stack. */
  readonly ofNetwork?: boolean;
}

const REPLACES = "That would replace the cluster, and everything in it would be lost.";
const NONE = "none";
const LIBRARY = "the library's";

/** What the library makes is described by its inputs: its id is unknown in the very plan that would replace it. */
export function guardedValues(
  scope: Construct,
  settings: ClusterSettings,
  network: NetworkBase,
  options: ClusterOptions,
): GuardedValue[] {
  const { env, name, ipFamily, iam } = settings;
  const ownRole = `${LIBRARY}, at the path ${iam.path ?? "/"}${iam.namePrefix === name ? "" : ` with the prefix ${iam.namePrefix}`}`;
  const key = options.kmsKeyArn ?? (makesSecretsKey(options) ? LIBRARY : NONE);
  const autoRole = nodePoolsOf(options.autoMode).length > 0 ? (options.autoMode?.nodeRoleArn ?? ownRole) : NONE;
  const spec = network._spec;
  const zones =
    network._controlPlaneZones?.join(", ") ??
    expr`join(", ", sort(distinct(${sampleSubnets(scope, env, network.controlPlaneSubnetIds)}[*].availability_zone)))`;
  return [
    { id: "name", option: "name", value: name, harm: REPLACES },
    { id: "ip-family", option: "ipFamily", value: ipFamily, harm: REPLACES },
    { id: "region", option: "region", value: env.region, harm: REPLACES },
    {
      id: "account",
      option: "the account of the credentials",
      value: env.accountId,
      harm: "That would build a second cluster, and forget the first.",
    },
    {
      id: "role",
      option: "roleArn (with iam.path and iam.namePrefix)",
      value: options.roleArn ?? ownRole,
      harm: "That would replace the cluster, or delete the role that it runs on.",
    },
    {
      id: "key",
      option: "kmsKeyArn (with createKmsKey)",
      value: key,
      isSet: key !== NONE,
      harm: "EKS can neither change nor remove a cluster's key, and with the old key deleted the cluster is lost for good.",
    },
    {
      id: "vpc",
      option: spec ? "the network's cidr" : "the network's vpcId",
      value: spec ? `${LIBRARY}, ${spec.cidr}` : network.vpcId,
      harm: "A cluster cannot move to another VPC, and its nodes would be destroyed with the old one.",
      ofNetwork: true,
    },
    {
      id: "zones",
      option: "the control plane's zones (zones, controlPlaneZoneCount or controlPlaneSubnetIds)",
      value: zones,
      harm: "EKS keeps a control plane in its first zones for good, and would refuse halfway through the apply.",
      ofNetwork: true,
    },
    // Built-in pools can come and go, so there is a record only while they have a role.
    ...(autoRole === NONE
      ? []
      : [{ id: "auto-node-role", option: "autoMode.nodeRoleArn", value: autoRole, harm: REPLACES }]),
  ];
}
