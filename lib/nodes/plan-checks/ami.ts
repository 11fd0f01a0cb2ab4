// Plan-time checks of the image that a user brings to a node group. Only the names of AWS's own images tell their system.
import type { DataAwsAmiConfig } from "@cdktf/provider-aws/lib/data-aws-ami";
import { Construct } from "constructs";
import { inspect } from "../../cluster-base/inspection";
import { Condition } from "../../core/terraform-data";
import { expr } from "../../core/text";
import { addressLimitsOf } from "../../facts/addresses";
import { architectureOf } from "../../facts/instances";
import { MAX_NODE_SKEW, minorOf } from "../../facts/versions";
import { none } from "../../preflight/plan-check";
import { errorRule } from "../../preflight/rule";
import { SYSTEMS } from "../os";
import { bootstrapCallers } from "../rules/scripts";
import { NodeGroupSpec } from "../spec";

type Props = NodeGroupSpec["props"];

const UNUSABLE = errorRule(
  "image-unusable",
  "An `imageId` that the account cannot see in the region, is for another system, architecture or Kubernetes version, or is larger than the disk.",
  "You are not authorized to use launch template",
);

export const IMAGE_PLAN_CHECKS = [UNUSABLE];

export function imageConditions(group: Construct, spec: NodeGroupSpec): Condition[] {
  const {
    props,
    system,
    disk: { sizeGib },
  } = spec;
  const { cluster, imageId, instanceTypes } = props;
  if (imageId === undefined) return [];
  const check = (judge: (images: string) => Condition): Condition[] =>
    inspect<DataAwsAmiConfig>(group, cluster, {
      rule: UNUSABLE,
      subject: "imageId",
      type: "aws_ami",
      config: { includeDeprecated: true, filter: [{ name: "image-id", values: [imageId] }] },
      judge,
    });
  // A family that the tables lack has only a guessed architecture.
  const type = instanceTypes.find((one) => addressLimitsOf(one));
  const boots = (images: string): Condition =>
    none(
      expr`[for image in ${images} : image.architecture if image.architecture != ${architectureOf(type ?? "")}]`,
      (architecture) =>
        `imageId is ${imageId}, an ${architecture} image, which ${type} cannot boot. Use the image for the other architecture, or other instanceTypes.`,
    );
  const volumes = (images: string): string =>
    expr`flatten([for image in ${images} : tolist(image.block_device_mappings)])`;
  const fits = (images: string): Condition =>
    none(
      expr`[for volume in ${volumes(images)} : volume.ebs.volume_size if volume.device_name == ${system.device} && try(volume.ebs.volume_size > ${sizeGib}, false)]`,
      (size) =>
        `imageId is ${imageId}, whose disk has ${size} GiB; EC2 would refuse a smaller one. Raise disk.sizeGib.`,
    );
  return [
    ...(type ? check(boots) : []),
    ...check(fits),
    ...check((images) => isWithinSkew(images, props)),
    // A template may be written for any system.
    ...(props.userDataTemplate === undefined ? check((images) => readsUserData(images, props)) : []),
    ...bootstrapCallers(spec).flatMap((option) => check((images) => hasBootstrapScript(images, props, option))),
  ];
}

function isWithinSkew(images: string, { cluster, imageId }: Props): Condition {
  const starts = Object.values(SYSTEMS)
    .map(({ imageName }) => imageName)
    .join("|");
  const minors = expr`[for image in ${images} : try(tonumber(regex("-1[.]([0-9]+)-", image.name)[0]), 0) if can(regex(${starts}, image.name))]`;
  const newest = minorOf(cluster.version);
  return none(
    expr`[for minor in ${minors} : format("1.%d", minor) if minor > ${newest} || minor > 0 && minor < ${newest - MAX_NODE_SKEW}]`,
    (version) =>
      `imageId is ${imageId}, an image for Kubernetes ${version}, and a cluster of ${cluster.version} supports only nodes from 1.${newest - MAX_NODE_SKEW} to ${cluster.version}. Use the image for ${cluster.version}.`,
  );
}

function readsUserData(images: string, { os, imageId }: Props): Condition {
  const others = Object.entries(SYSTEMS)
    .filter(([name]) => name !== os)
    .map(([name, { imageName }]) => [name, imageName]);
  const systems = expr`[for name, pattern in ${Object.fromEntries(others)} : name if can(regex(pattern, image.name))]`;
  return none(
    expr`flatten([for image in ${images} : ${systems}])`,
    (found) =>
      `imageId is ${imageId}, an image of ${found}, which cannot use the user data of os "${os}"; its nodes would never join. Use os "${found}", or another image.`,
  );
}

function hasBootstrapScript(images: string, { imageId }: Props, option: string): Condition {
  return {
    condition: expr`!anytrue([for image in ${images} : can(regex(${SYSTEMS.al2023.imageName}, image.name))])`,
    errorMessage: `imageId is ${imageId}, an image of al2023, which cannot use the bootstrap.sh that ${option} calls. Use os "al2023" without that call, or another image.`,
  };
}
