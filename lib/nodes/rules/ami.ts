import { acceleratorOf, architectureOf } from "../../facts/instances";
import { defineRules } from "../../preflight/catalog";
import { show } from "../../preflight/rule";
import { NodeGroupSubject } from "./subject";

export const AMI_RULES = defineRules<NodeGroupSubject>([
  {
    id: "mixed-architectures",
    severity: "error",
    summary: "Arm and x86 instance types in the same node group, which uses a single AMI.",
    awsError: "is not a valid instance type for requested amiType",
    *check({ props: { instanceTypes } }) {
      const arm = instanceTypes.filter((type) => architectureOf(type) === "arm64");
      const x86 = instanceTypes.filter((type) => architectureOf(type) === "x86_64");
      if (arm.length === 0 || x86.length === 0) return;
      yield {
        option: "instanceTypes",
        message: `instanceTypes mixes Arm ${show(arm)} with x86 ${show(x86)}, but a node group uses one AMI, and no AMI boots on both architectures.`,
        fix: "Create one node group for each architecture.",
      };
    },
  },
  {
    id: "no-such-image",
    severity: "error",
    summary: "Instance types that no EKS optimized AMI of the node group's operating system supports.",
    awsError: "is not a valid instance type for requested amiType",
    *check({ props, system, image: ami }) {
      for (const { matches, includesCustomAmis, reason, fix } of system.unsupportedInstanceTypes) {
        if (props.imageId !== undefined && !includesCustomAmis) continue;
        const types = props.instanceTypes.filter((type) => matches(type, ami, props));
        if (types.length > 0)
          yield { option: "instanceTypes", message: `instanceTypes contains ${show(types)}, but ${reason}.`, fix };
      }
    },
  },
  {
    id: "mixed-accelerators",
    severity: "error",
    summary: "NVIDIA and AWS Neuron instance types in the same node group, where no AMI has the drivers for both.",
    *check({ props: { instanceTypes, imageId, amiType }, image: ami }) {
      const nvidia = instanceTypes.filter((type) => acceleratorOf(type) === "nvidia");
      const neuron = instanceTypes.filter((type) => acceleratorOf(type) === "neuron");
      if (nvidia.length === 0 || neuron.length === 0 || (imageId ?? amiType) !== undefined) return;
      if (ami?.accelerators.includes("nvidia") && ami.accelerators.includes("neuron")) return;
      yield {
        option: "instanceTypes",
        message: `instanceTypes mixes NVIDIA ${show(nvidia)} with AWS Neuron ${show(neuron)}, but the AMI has drivers for only one of them, so pods could not use the other accelerator.`,
        fix: "Create one node group for each kind of accelerator.",
      };
    },
  },
  {
    id: "no-fips-image",
    severity: "error",
    summary: "`fips` with an operating system that has no FIPS AMI, with a non-FIPS `amiType`, or with `imageId`.",
    *check({ props, image: ami }) {
      if (!props.fips || (ami?.fips && props.imageId === undefined)) return;
      yield {
        option: "fips",
        message: `fips is true, but it has no effect because the node group uses ${show(props.imageId ?? props.amiType ?? ami?.amiType)} rather than one of the EKS optimized FIPS AMIs.`,
        fix: 'Use os "bottlerocket" without amiType or imageId, or remove fips.',
      };
    },
  },
]);
