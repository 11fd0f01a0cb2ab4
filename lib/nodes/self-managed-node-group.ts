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

/** Nodes on an Auto Scaling group of your own. An update refreshes its instances, and nothing drains them first. */
export class SelfManagedNodeGroup extends NodeGroupBase {
  /** The `aws_autoscaling_group`. */
  public readonly resource: AutoscalingGroup;

  /** The `aws_iam_instance_profile`. */
  public readonly instanceProfile: IamInstanceProfile;

  public constructor(scope: Construct, id: string, props: SelfManagedNodeGroupProps) {
    super(scope, id, props, false);
    const { props: options, name, sizes } = this._spec;
    const { cluster, maxUnavailablePercent = 33 } = options;
    const { env, label } = cluster._settings;
    // Going between Linux and Windows changes the role, so it takes a new profile and a new group beside the old ones.
    const nameParts = options.os === "windows" ? [name, "windows"] : [name];
    this.instanceProfile = declareInstanceProfile(this, cluster._settings, nameParts, this._role, options.tags);
    this.launchTemplate.putIamInstanceProfile({ arn: this.instanceProfile.arn });
    this.launchTemplate.imageId = options.imageId ?? this.lookUpImage();
    const access = options.createAccessEntry === false ? [] : declareNodeAccess(this, cluster, this._role);
    this.resource = new AutoscalingGroup(this, "Resource", {
      provider: env.provider,
      namePrefix: namePrefix([label, ...nameParts], 229),
      vpcZoneIdentifier: this._placement.subnetIds,
      minSize: sizes.min,
      maxSize: sizes.max,
      desiredCapacity: sizes.initial,
      ...this.purchase(),
      instanceRefresh: { strategy: "Rolling", preferences: { minHealthyPercentage: 100 - maxUnavailablePercent } },
      tag: this.tags(),
      waitForCapacityTimeout: minutes(options.createTimeoutMinutes),
      timeouts: { update: minutes(options.updateTimeoutMinutes ?? 180), delete: minutes(options.deleteTimeoutMinutes) },
      dependsOn: [...this._prerequisites, ...access],
      // Auto Scaling itself brings the live size within new bounds.
      lifecycle: {
        createBeforeDestroy: true,
        ignoreChanges: sizes.desired === undefined ? ["desired_capacity"] : undefined,
      },
    });
    this._finish(this.resource);
  }

  /** The newest image when the group got its version. A later one would replace every node unasked. */
  private lookUpImage(): string {
    const { props, image, version } = this._spec;
    const { provider, region } = props.cluster._settings.env;
    const name = text(image?.parameter(version, props.releaseVersion) ?? "");
    const parameter = new DataAwsSsmParameter(this, "published-image", { provider, name });
    return freeze(this, "image", parameter.insecureValue, [region, name]);
  }

  private purchase(): object {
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
