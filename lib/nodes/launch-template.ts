import { LaunchTemplate, LaunchTemplateConfig } from "@cdktf/provider-aws/lib/launch-template";
import { Lazy, TerraformLocal } from "cdktf";
import { Construct } from "constructs";
import { SecurityGroupWithRules } from "../aws/security-group";
import { namePrefix } from "../core/names";
import { expr, text, textMap } from "../core/text";
import { blockDevices, declareThroughput } from "./block-devices";
import { declareSshKey, diskKeyArn } from "./keys";
import { declareNetworking } from "./networking";
import { NODE_GROUP_DEFAULTS } from "./resolved-options";
import { NodeGroupSpec } from "./spec";
import { userDataOf } from "./user-data";

export interface Launch {
  readonly template: LaunchTemplate;
  readonly securityGroup?: SecurityGroupWithRules;
  readonly privateKeyPem?: string;
}

/** Declares the launch template of a managed or self-managed node group, and its security group if it needs one. */
export function declareLaunch(scope: Construct, spec: NodeGroupSpec): Launch {
  const { props, name } = spec;
  const { cluster, tags } = props;
  const { env, label, ipFamily } = cluster._settings;
  const networking = declareNetworking(scope, spec);
  const sshKey = declareSshKey(scope, spec);
  const kmsKeyArn = diskKeyArn(scope, cluster, props.disk);
  // A Terraform local keeps the user data readable in the synthesized configuration.
  const userData = new TerraformLocal(scope, "user-data", Lazy.stringValue({ produce: () => text(userDataOf(spec)) }));
  const throughput = declareThroughput(scope, spec);
  const template = new LaunchTemplate(scope, "template", {
    provider: env.provider,
    namePrefix: throughput.templatePrefix(namePrefix([label, name], 99)),
    updateDefaultVersion: true,
    userData: expr`base64encode(${userData.asString})`,
    imageId: props.imageId,
    keyName: sshKey?.name,
    ...networking.template,
    ...capacityReservation(spec),
    blockDeviceMappings: blockDevices(spec, kmsKeyArn, throughput.value),
    metadataOptions: {
      httpEndpoint: "enabled",
      httpTokens: "required",
      httpPutResponseHopLimit: props.imdsHopLimit ?? NODE_GROUP_DEFAULTS.imdsHopLimit,
      httpProtocolIpv6: ipFamily === "ipv6" ? "enabled" : undefined,
      // An account can enable this by default. Instances then fail to launch, because EKS's tag keys contain slashes.
      instanceMetadataTags: "disabled",
    },
    monitoring: props.detailedMonitoring ? { enabled: true } : undefined,
    tagSpecifications: ["instance", "volume", "network-interface"].map((resourceType) => ({
      resourceType,
      tags: textMap({ Name: `${label}-${name}`.slice(0, 256), ...tags }),
    })),
    tags: textMap(tags),
    lifecycle: { createBeforeDestroy: true },
  });
  return { template, securityGroup: networking.securityGroup, privateKeyPem: sshKey?.privateKeyPem };
}

function capacityReservation({
  props: { capacity, capacityReservationId, instanceTypes },
}: NodeGroupSpec): Partial<LaunchTemplateConfig> {
  const target =
    capacityReservationId === undefined
      ? {}
      : { capacityReservationSpecification: { capacityReservationTarget: { capacityReservationId } } };
  // For a Capacity Block, EKS and Auto Scaling require the instance type in the launch template.
  return capacity === "capacity-block"
    ? { ...target, instanceType: instanceTypes[0], instanceMarketOptions: { marketType: "capacity-block" } }
    : target;
}
