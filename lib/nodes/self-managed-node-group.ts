import { AutoscalingGroup, AutoscalingGroupTag } from "@cdktf/provider-aws/lib/autoscaling-group";
import { DataAwsSsmParameter } from "@cdktf/provider-aws/lib/data-aws-ssm-parameter";
import type { IamInstanceProfile } from "@cdktf/provider-aws/lib/iam-instance-profile";
import { Construct } from "constructs";
import { declareNodeAccess } from "../access/node-access";
import { namePrefix } from "../core/names";
import { freeze } from "../core/terraform-data";
import { text } from "../core/text";
import { minutes } from "../core/timeouts";
import { autoScalingGroupTags } from "./group-tags";
import { NodeGroupBase } from "./node-group-base";
import { declareInstanceProfile } from "./node-role";
import { SelfManagedNodeGroupProps } from "./options";
import { NODE_GROUP_DEFAULTS } from "./resolved-options";

/**
 * Nodes in an Auto Scaling group that you manage. An update starts an instance refresh, which does not drain the nodes.
 */
export class SelfManagedNodeGroup extends NodeGroupBase {
  /** The `aws_autoscaling_group`. */
  public readonly resource: AutoscalingGroup;

  /** The `aws_iam_instance_profile`. */
  public readonly instanceProfile: IamInstanceProfile;

  public constructor(scope: Construct, id: string, props: SelfManagedNodeGroupProps) {
    super(scope, id, props, false);
    const { props: options, name, sizes, system } = this._spec;
    const { cluster, maxUnavailablePercent = NODE_GROUP_DEFAULTS.maxUnavailablePercent } = options;
    const { env, label } = cluster._settings;
    // Switching between Linux and Windows changes the node IAM role, so a new instance profile and Auto Scaling group
    // must be created while the old ones still exist.
    const nameParts = system.platform === "linux" ? [name] : [name, system.platform];
    this.instanceProfile = declareInstanceProfile(this, cluster._settings, nameParts, this._role, options.tags);
    this.launchTemplate.putIamInstanceProfile({ arn: this.instanceProfile.arn });
    this.launchTemplate.imageId = options.imageId ?? this.pinnedAmiId();
    const access = options.createAccessEntry === false ? [] : declareNodeAccess(this, cluster, this._role);
    this.resource = new AutoscalingGroup(this, "Resource", {
      provider: env.provider,
      namePrefix: namePrefix([label, ...nameParts], 229),
      vpcZoneIdentifier: this._placement.subnetIds,
      minSize: sizes.min,
      maxSize: sizes.max,
      desiredCapacity: sizes.initial,
      ...this.purchaseOptions(),
      instanceRefresh: { strategy: "Rolling", preferences: { minHealthyPercentage: 100 - maxUnavailablePercent } },
      tag: this.tags(),
      waitForCapacityTimeout: minutes(options.createTimeoutMinutes),
      timeouts: {
        update: minutes(options.updateTimeoutMinutes ?? NODE_GROUP_DEFAULTS.updateTimeoutMinutes),
        delete: minutes(options.deleteTimeoutMinutes),
      },
      dependsOn: [...this._prerequisites, ...access],
      // Auto Scaling adjusts the desired capacity itself when it falls outside a new minimum or maximum size.
      lifecycle: {
        createBeforeDestroy: true,
        ignoreChanges: sizes.desired === undefined ? ["desired_capacity"] : undefined,
      },
    });
    this._finish(this.resource);
  }

  /**
   * The latest AMI at the time the version was set. Following each new AMI release would replace every node unasked.
   */
  private pinnedAmiId(): string {
    const { props, image, version } = this._spec;
    const { provider, region } = props.cluster._settings.env;
    const name = text(image?.parameter(version, props.releaseVersion) ?? "");
    const parameter = new DataAwsSsmParameter(this, "published-image", { provider, name });
    return freeze(this, "image", parameter.insecureValue, [region, name]);
  }

  private purchaseOptions(): object {
    const { capacity, instanceTypes, onDemandBase = 0, onDemandPercent = 0 } = this._spec.props;
    const spot = capacity === "spot";
    const version = this.launchTemplate.getStringAttribute("latest_version");
    if (capacity === "capacity-block") return { launchTemplate: { id: this.launchTemplate.id, version } };
    return {
      capacityRebalance: spot,
      mixedInstancesPolicy: {
        launchTemplate: {
          launchTemplateSpecification: { launchTemplateId: this.launchTemplate.id, version },
          override: instanceTypes.map((instanceType) => ({ instanceType })),
        },
        instancesDistribution: {
          onDemandBaseCapacity: spot ? onDemandBase : 0,
          onDemandPercentageAboveBaseCapacity: spot ? onDemandPercent : 100,
          spotAllocationStrategy: "price-capacity-optimized",
        },
      },
    };
  }

  private tags(): AutoscalingGroupTag[] {
    // Instances get the other tags from the launch template.
    return Object.entries(autoScalingGroupTags(this._spec)).map(([key, value]) => ({
      key: text(key),
      value: text(value),
      propagateAtLaunch: key.startsWith("kubernetes.io/cluster/"),
    }));
  }
}
