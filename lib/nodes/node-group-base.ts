import type { IamRole } from "@cdktf/provider-aws/lib/iam-role";
import type { LaunchTemplate } from "@cdktf/provider-aws/lib/launch-template";
import type { SecurityGroup } from "@cdktf/provider-aws/lib/security-group";
import { ITerraformDependable, TerraformResource } from "cdktf";
import { Construct } from "constructs";
import { givenOrMade, RoleRef } from "../aws/role";
import { isKnown } from "../core/text";
import { Placement } from "../network/network-base";
import { readProps } from "../preflight/props";
import { attachNodeGroupChecks } from "./checks";
import { declareLaunch } from "./launch-template";
import { declareNodeRole } from "./node-role";
import { ManagedNodeGroupProps, NodeGroupOptions } from "./options";
import { place } from "./placement";
import { resolvedOptionsOf } from "./resolved-options";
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

  /** The options with their defaults filled in and the stack's tags included, for a rule of your own to judge. */
  public readonly resolvedOptions: NodeGroupOptions;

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
    const options = readProps(this, managed ? "ManagedNodeGroupProps" : "SelfManagedNodeGroupProps", props);
    const spec = (this._spec = resolveNodeGroup(id, options, managed));
    const { cluster } = options;
    const { name, labels, taints, sizes } = spec;
    const { platform } = spec.system;
    const windows = platform === "windows";
    // A role is mapped for one kind of node. With a role for each, old nodes keep their access while new ones start.
    const role = (this._role = givenOrMade(options.roleArn, () =>
      declareNodeRole(this, windows ? "windows-role" : "role", { ...options, windows, purpose: name }),
    ));
    this.role = role.made?.resource;
    this.roleArn = role.arn;
    this.roleName = role.name;

    this.nodeSelector = { nodegroup: labels.nodegroup ?? name };
    this.tolerations = taints.map(({ key, value = "", effect }) => ({ key, operator: "Equal", value, effect }));
    this._placement = place(this, cluster, options);
    this.resolvedOptions = resolvedOptionsOf(spec, this._placement);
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
      platform,
      runsDaemonSets: true,
      usesCoreAddons: true,
      blocksApply: managed && sizes.initial !== 0,
      startsWithNodes: sizes.initial !== 0,
      labels,
      taints,
      instanceTypes: options.instanceTypes,
      tier: this._placement.tier,
      zoneCount: isKnown(options.zones) ? options.zones.length : undefined,
      maxPods: this.resolvedOptions.maxPods,
      lendsRole: this.resolvedOptions.imdsHopLimit !== 1,
      initialSize: sizes.initial,
      maxSize: sizes.max,
      desiredSize: sizes.desired,
    });
  }

  /** @internal */
  protected _finish(group: TerraformResource): void {
    this._spec.props.cluster.nodesReady.join(group);
    attachNodeGroupChecks(this, group, this._spec, this._placement);
  }
}
