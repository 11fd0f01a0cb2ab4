import type { IamRole } from "@cdktf/provider-aws/lib/iam-role";
import type { LaunchTemplate } from "@cdktf/provider-aws/lib/launch-template";
import type { SecurityGroup } from "@cdktf/provider-aws/lib/security-group";
import { ITerraformDependable, TerraformResource } from "cdktf";
import { Construct } from "constructs";
import { givenOrMade, RoleRef } from "../aws/role";
import { INGRESS_RULES } from "../aws/rules/ingress";
import { inspectWhile } from "../cluster-base/inspection";
import { addPreconditions } from "../core/terraform-data";
import { isKnown } from "../core/text";
import { readChildProps } from "../iam/child-props";
import { Placement } from "../network/network-base";
import { addRules } from "../preflight/registry";
import { declareLaunch } from "./launch-template";
import { isNewGroup } from "./live-group";
import { checkNodeRole, declareNodeRole } from "./node-role";
import { ManagedNodeGroupProps } from "./options";
import { place } from "./placement";
import { offeringConditions } from "./plan-checks/instance-types";
import { roomConditions } from "./plan-checks/ip-addresses";
import { launchConditions } from "./plan-checks/launch-template";
import { podLimitOf } from "./pod-limit";
import { NODE_GROUP_RULES } from "./rules";
import { NodeGroupSpec, resolveNodeGroup } from "./spec";

/** What managed and self-managed node groups have in common. */
export abstract class NodeGroupBase extends Construct {
  /** The `aws_launch_template`. */
  public readonly launchTemplate: LaunchTemplate;

  /** The group's own `aws_security_group`, if it needs one. */
  public readonly securityGroup?: SecurityGroup;

  /** The private half of a generated key pair, as PEM. It is sensitive. */
  public readonly sshPrivateKey?: string;

  /** The `aws_iam_role`, if the library made it. */
  public readonly role?: IamRole;

  /** The ARN of the nodes' role. */
  public readonly roleArn: string;

  /** The name of the nodes' role. */
  public readonly roleName: string;

  /** A pod's `nodeSelector` for this group. It stays the same when the group is replaced. */
  public readonly nodeSelector: Record<string, string>;

  /** A pod's `tolerations` for this group's taints. */
  public readonly tolerations: Record<string, string>[];

  /** @internal */
  protected readonly _spec: NodeGroupSpec;

  /** @internal */
  protected readonly _placement: Placement;

  /** @internal */
  protected readonly _role: RoleRef;

  /**
   * What must exist before the first node starts, and until the last one has gone.
   * @internal
   */
  protected readonly _prerequisites: ITerraformDependable[];

  protected constructor(scope: Construct, id: string, props: ManagedNodeGroupProps, managed: boolean) {
    super(scope, id);
    const options = readChildProps(this, managed ? "ManagedNodeGroupProps" : "SelfManagedNodeGroupProps", props);
    const spec = (this._spec = resolveNodeGroup(id, options, managed));
    const { cluster } = options;
    const { name, labels, taints, sizes } = spec;
    const windows = options.os === "windows";
    // A role is mapped for one kind of node. With a role for each, old nodes keep their access while new ones start.
    const role = (this._role = givenOrMade(options.roleArn, () =>
      declareNodeRole(this, windows ? "windows-role" : "role", { ...options, windows, purpose: name }),
    ));
    if (managed) inspectWhile(this, () => isNewGroup(this, spec));
    checkNodeRole(this, cluster, "roleArn", options.roleArn, windows);
    this.role = role.made?.resource;
    this.roleArn = role.arn;
    this.roleName = role.name;

    this.nodeSelector = { nodegroup: labels.nodegroup ?? name };
    this.tolerations = taints.map(({ key, value = "", effect }) => ({ key, operator: "Equal", value, effect }));
    this._placement = place(this, cluster, options, managed ? "managed" : "self-managed");
    const { template, securityGroup, privateKeyPem } = declareLaunch(this, spec);
    this.launchTemplate = template;
    this.securityGroup = securityGroup?.resource;
    this.sshPrivateKey = privateKeyPem;
    const { network } = cluster._settings;
    this._prerequisites = [
      cluster.readyForNodes,
      ...(network ? [network.networkReady] : []),
      ...(role.made?.grants ?? []),
      ...(securityGroup?.rules ?? []),
    ];
    if (options.sessionManager) network?._reach(["ssm", "ssmmessages", "ec2messages"]);

    const inventory = cluster._inventory;
    inventory.nodeRoles.push({
      owner: this,
      arn: role.arn,
      type: windows ? "EC2_WINDOWS" : "EC2_LINUX",
      mappedByEks: managed,
    });
    inventory.addCompute({
      owner: this,
      type: managed ? "managed node group" : "self-managed node group",
      name,
      platform: windows ? "windows" : "linux",
      runsDaemonSets: true,
      usesCoreAddons: true,
      blocksApply: managed && sizes.initial !== 0,
      startsWithNodes: sizes.initial !== 0,
      labels,
      taints,
      instanceTypes: options.instanceTypes,
      tier: this._placement.tier,
      zoneCount: isKnown(options.zones) ? options.zones.length : undefined,
      maxPods: podLimitOf(spec),
      lendsRole: (options.imdsHopLimit ?? 1) !== 1,
      initialSize: sizes.initial,
      maxSize: sizes.max,
      desiredSize: sizes.desired,
    });
    addRules(this, INGRESS_RULES, () => options.ingress ?? []);
    addRules(this, NODE_GROUP_RULES, () => ({ ...spec, placement: this._placement }));
  }

  /** @internal */
  protected _finish(group: TerraformResource): void {
    addPreconditions(
      group,
      ...this._placement.conditions,
      ...offeringConditions(this, this._spec, this._placement),
      ...roomConditions(this, this._spec, this._placement),
      ...launchConditions(this, this._spec),
    );
    this._spec.props.cluster.nodesReady.join(group);
  }
}
