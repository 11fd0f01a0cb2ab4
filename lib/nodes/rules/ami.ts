import { acceleratorOf, architectureOf, familyOf, needsLegacyDriver } from "../../facts/instances";
import { LAST_AL2_MINOR, MAX_NODE_SKEW, minorOf } from "../../facts/versions";
import { defineRules } from "../../preflight/catalog";
import { Problem, show } from "../../preflight/rule";
import { NodeGroupSubject } from "./subject";

export const IMAGE_RULES = defineRules<NodeGroupSubject>([
  {
    id: "al2-ended",
    severity: "error",
    summary: `Amazon Linux 2 on a version after 1.${LAST_AL2_MINOR}, for which AWS publishes no image.`,
    awsError: "AMI Type AL2_x86_64 is only supported for kubernetes versions 1.32 or earlier",
    *check({ props, version }) {
      if (props.os !== "al2" || props.imageId !== undefined || !(minorOf(version) > LAST_AL2_MINOR)) return;
      const canPin = minorOf(props.cluster.version) - LAST_AL2_MINOR <= MAX_NODE_SKEW;
      yield {
        option: "os",
        message: `os "al2" has no image for Kubernetes ${version}; the group would end in CREATE_FAILED.`,
        fix: `Use os "al2023" or "bottlerocket"${canPin ? `, or pin this group to version "1.${LAST_AL2_MINOR}"` : ""}.`,
      };
    },
  },
  {
    id: "mixed-architectures",
    severity: "error",
    summary: "Arm and x86 instance types in one group, which has one image.",
    awsError: "is not a valid instance type for requested amiType",
    *check({ props: { instanceTypes } }) {
      const arm = instanceTypes.filter((type) => architectureOf(type) === "arm64");
      const x86 = instanceTypes.filter((type) => architectureOf(type) === "x86_64");
      if (arm.length === 0 || x86.length === 0) return;
      yield {
        option: "instanceTypes",
        message: `instanceTypes mixes Arm ${show(arm)} with x86 ${show(x86)}, and no image boots on both.`,
        fix: "Make one group for each architecture.",
      };
    },
  },
  {
    id: "no-such-image",
    severity: "error",
    summary: "Instance types that AWS has no image of the operating system for.",
    awsError: "is not a valid instance type for requested amiType",
    *check({ props: { os, instanceTypes, imageId, amiType }, image }) {
      const arm = instanceTypes.filter((type) => architectureOf(type) === "arm64");
      const a1 = arm.filter((type) => familyOf(type) === "a1");
      const nvidia = arm.filter((type) => acceleratorOf(type) === "nvidia");
      const problem = (types: string[], why: string, fix: string): Problem => ({
        option: "instanceTypes",
        message: `instanceTypes has ${show(types)}, but ${why}.`,
        fix,
      });
      if (os === "windows" && arm.length > 0)
        yield problem(arm, "Windows has no Arm image; no node would launch", 'Use x86 types, such as "m6i.large".');
      if (imageId !== undefined) return;
      const legacy = instanceTypes.filter(needsLegacyDriver);
      if ((os === "al2023" || os === "bottlerocket") && image?.accelerators.includes("nvidia") && legacy.length > 0)
        yield problem(
          legacy,
          "the image's NVIDIA driver is too new for that GPU",
          'Use a later type, such as "g4dn.xlarge", or an imageId.',
        );
      if (os === "al2023" && a1.length > 0)
        yield problem(a1, "AL2023 does not boot on a1", 'Use a later Graviton type, such as "m6g.large".');
      if (os === "al2" && amiType === undefined && nvidia.length > 0)
        yield problem(
          nvidia,
          "AL2 has no Arm image with NVIDIA's drivers; pods would find no GPU",
          'Use os "al2023" or "bottlerocket". To bring your own drivers, set amiType "AL2_ARM_64".',
        );
    },
  },
  {
    id: "mixed-accelerators",
    severity: "error",
    summary: "NVIDIA and Neuron instance types in one group, where no image has the drivers of both.",
    *check({ props: { instanceTypes, imageId, amiType }, image }) {
      const nvidia = instanceTypes.filter((type) => acceleratorOf(type) === "nvidia");
      const neuron = instanceTypes.filter((type) => acceleratorOf(type) === "neuron");
      if (nvidia.length === 0 || neuron.length === 0 || (imageId ?? amiType) !== undefined) return;
      if (image?.accelerators.includes("nvidia") && image.accelerators.includes("neuron")) return;
      yield {
        option: "instanceTypes",
        message: `instanceTypes mixes NVIDIA ${show(nvidia)} with Neuron ${show(neuron)}; one kind would have no drivers.`,
        fix: "Make one group for each kind.",
      };
    },
  },
]);
