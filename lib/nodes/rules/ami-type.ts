import { TerraformStack } from "cdktf";
import { valueAt } from "../../core/merge";
import { acceleratorOf, architectureOf } from "../../facts/instances";
import { minorOf } from "../../facts/versions";
import { defineRules } from "../../preflight/catalog";
import { Problem, show } from "../../preflight/rule";
import { nearest, squash } from "../../preflight/suggest";
import { SYSTEMS } from "../os";
import { NodeGroupSpec } from "../spec";
import { NodeGroupSubject } from "./subject";

const option = "amiType";
const FIRST_WINDOWS_2025_MINOR = 35;

/** The AMI types that EKS has, and version 6.25 of the AWS provider refuses. */
const NEWER_THAN_PROVIDER = /_NVIDIA_FIPS$|^WINDOWS_[A-Z]+_2025_/;

function systemOf(amiType: string): string | undefined {
  return Object.entries(SYSTEMS).find(([, { amiTypePattern }]) => amiTypePattern.test(amiType))?.[0];
}

function mayHaveNewerProvider({ props: { cluster } }: NodeGroupSpec): boolean {
  // CDKTF has no public way to read an override.
  const { rawOverrides } = TerraformStack.of(cluster) as unknown as { rawOverrides: unknown };
  const version =
    valueAt(rawOverrides, "terraform", "required_providers", "aws", "version") ??
    cluster._settings.env.declaredProvider?.terraformGeneratorMetadata?.providerVersion;
  return typeof version !== "string" || !/^=? ?6\.25\.\d+$/.test(version);
}

function* newerThanProvider({ props, managed, image }: NodeGroupSpec): Iterable<Problem> {
  if (!managed || props.imageId !== undefined || !image || !NEWER_THAN_PROVIDER.test(image.amiType)) return;
  yield {
    option: props.amiType === undefined ? "fips" : option,
    message: `The group's amiType is ${show(image.amiType)}, which version 6.25 of the AWS provider refuses at plan.`,
    fix: "Use a later provider (awsProviderVersion), or make the group self-managed.",
  };
}

/** Only a slip in case or punctuation is certain. Any other name may be one that AWS has added. */
function isMisspelt({ props: { amiType = "" }, system }: NodeGroupSpec): boolean {
  return ["CUSTOM", ...system.images.map((image) => image.amiType)].some((known) => squash(known) === squash(amiType));
}

function* unknownType({ props: { amiType, imageId, os }, system, image, managed }: NodeGroupSpec): Iterable<Problem> {
  if (amiType === undefined || amiType === "CUSTOM" || image || imageId !== undefined) return;
  if ((systemOf(amiType) ?? os) !== os) return;
  const meant = nearest(
    amiType,
    system.images.map((known) => known.amiType),
  );
  const outcome = managed ? "unless the AWS provider does, the plan fails" : "it cannot look the image up";
  yield {
    option,
    message: `The library does not know amiType ${show(amiType)}; ${outcome}.`,
    fix: `${meant ? `Did you mean ${show(meant)}? ` : ""}Leave amiType out to have it derived, or give an imageId.`,
  };
}

export const AMI_TYPE_RULES = defineRules<NodeGroupSubject>([
  {
    id: "ami-type-mismatch",
    severity: "error",
    summary: "An `amiType` for another operating system, architecture or Kubernetes version than the group's.",
    awsError: "is not a valid instance type for requested amiType",
    *check({ props: { amiType, os, instanceTypes, imageId }, image, version }) {
      if (amiType === undefined) return;
      const meantFor = systemOf(amiType) ?? os;
      if (meantFor !== os)
        yield {
          option,
          message: `amiType ${show(amiType)} is an image of ${meantFor}, but os is ${show(os)}; the nodes could not read their user data.`,
          fix: `Use os ${show(meantFor)}, or leave amiType out.`,
        };
      if (!image || imageId !== undefined) return;
      const odd = instanceTypes.filter((type) => architectureOf(type) !== image.architecture);
      if (odd.length > 0)
        yield {
          option,
          message: `amiType ${show(amiType)} is for ${image.architecture}, and ${show(odd)} is not; AWS would refuse the group.`,
          fix: "Leave amiType out: it follows from instanceTypes.",
        };
      if (amiType.includes("_2025_") && minorOf(version) < FIRST_WINDOWS_2025_MINOR)
        yield {
          option,
          message: `amiType ${show(amiType)} has no image for Kubernetes ${version}; no node would launch.`,
          fix: `Use Server 2022, or Kubernetes 1.${FIRST_WINDOWS_2025_MINOR} or later.`,
        };
    },
  },
  {
    id: "custom-without-image",
    severity: "error",
    summary: 'The `amiType` "CUSTOM" with no `imageId`.',
    *check({ props: { amiType, imageId } }) {
      if (amiType !== "CUSTOM" || imageId !== undefined) return;
      yield {
        option,
        message: 'amiType is "CUSTOM", but imageId is missing; there is no image to launch.',
        fix: "Give an imageId, or leave amiType out.",
      };
    },
  },
  {
    id: "ami-type-beside-image",
    severity: "warning",
    summary: "An `amiType` beside an `imageId`, which wins.",
    *check({ props: { amiType = "CUSTOM", imageId } }) {
      if (amiType === "CUSTOM" || imageId === undefined) return;
      yield {
        option,
        message: `amiType ${show(amiType)} has no effect beside imageId.`,
        fix: "Remove one of the two.",
      };
    },
  },
  {
    id: "ami-type-drivers",
    severity: "warning",
    summary: "An `amiType` whose drivers do not match the instances' accelerators.",
    *check({ props: { amiType, imageId, instanceTypes }, image }) {
      if (amiType === undefined || imageId !== undefined || !image) return;
      const odd = instanceTypes.filter((type) => !image.accelerators.includes(acceleratorOf(type)));
      if (odd.length === 0) return;
      yield {
        option,
        message: `amiType ${show(amiType)} is not made for the accelerators of ${show(odd)}; drivers would be missing, or fail to load.`,
        fix: "Leave amiType out. If you install the drivers yourself, acknowledge this rule.",
      };
    },
  },
  {
    id: "unusable-ami-type",
    severity: "error",
    summary: "A misspelt `amiType`, or one whose image the library cannot look up for a self-managed group.",
    check: (spec) => (!spec.managed || isMisspelt(spec) ? unknownType(spec) : []),
  },
  {
    id: "unknown-ami-type",
    severity: "warning",
    summary: "An `amiType` that the library does not know, on a managed group.",
    check: (spec) => (spec.managed && !isMisspelt(spec) ? unknownType(spec) : []),
  },
  {
    id: "provider-refuses-ami-type",
    severity: "error",
    summary: "An AMI type that is newer than the pinned AWS provider.",
    check: (spec) => (mayHaveNewerProvider(spec) ? [] : newerThanProvider(spec)),
  },
  {
    id: "ami-type-needs-provider",
    severity: "warning",
    summary: "An AMI type that needs an AWS provider after 6.25, where one may be in use.",
    check: (spec) => (mayHaveNewerProvider(spec) ? newerThanProvider(spec) : []),
  },
]);
