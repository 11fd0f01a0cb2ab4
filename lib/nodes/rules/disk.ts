import { isKnown } from "../../core/text";
import { GP3_BASE_IOPS, GP3_BASE_THROUGHPUT, GP3_IOPS_PER_MIB, VOLUME_LIMITS } from "../../facts/volumes";
import { defineRules } from "../../preflight/catalog";
import { Problem, show } from "../../preflight/rule";
import { DiskOptions } from "../options";
import { Disk, NodeGroupSpec } from "../spec";
import { NodeGroupSubject } from "./subject";

function refused(name: keyof DiskOptions, what: string, fix: string): Problem {
  return { option: `disk.${name}`, message: `disk.${name} ${what}; no node would launch.`, fix };
}

function* iopsProblems({ type, sizeGib, iops }: Disk): Iterable<Problem> {
  const limits = VOLUME_LIMITS[type].iops;
  if (iops === undefined) {
    if (type.startsWith("io")) yield refused("iops", `is missing, and ${type} needs it`, 'Add it, or use type "gp3".');
  } else if (!limits) {
    yield refused("iops", `is set, and ${type} takes none`, 'Remove it, or use type "gp3".');
  } else if (isKnown(iops)) {
    const bySize = isKnown(sizeGib) ? Math.max(limits.least, sizeGib * limits.perGib) : Infinity;
    const most = Math.min(limits.most, bySize);
    if (iops < limits.least || iops > most)
      yield refused(
        "iops",
        `${iops} is out of range for this ${type} volume`,
        `Use ${limits.least} to ${most}. ${type} gives at most ${limits.perGib} for each GiB.`,
      );
  }
}

function* throughputProblems({ type, iops = GP3_BASE_IOPS, throughput }: Disk): Iterable<Problem> {
  if (throughput === undefined) return;
  if (type !== "gp3") yield refused("throughput", `is set, and ${type} takes none`, 'Remove it, or use type "gp3".');
  else if (isKnown(throughput) && throughput < GP3_BASE_THROUGHPUT)
    yield refused("throughput", `${throughput} is below gp3's least`, `Use ${GP3_BASE_THROUGHPUT} or more.`);
  else if (isKnown(throughput) && isKnown(iops) && throughput * GP3_IOPS_PER_MIB > iops)
    yield refused(
      "throughput",
      `${throughput} is too high for ${iops} IOPS`,
      `Set disk.iops to ${throughput * GP3_IOPS_PER_MIB} or more.`,
    );
}

function* belowImage({ props: { disk, imageId, os }, system }: NodeGroupSpec, outcome: string): Iterable<Problem> {
  const size = disk?.sizeGib;
  if (imageId !== undefined || !isKnown(size) || size >= system.smallestDiskGib) return;
  yield {
    option: "disk.sizeGib",
    message: `disk.sizeGib ${size} is below the ${system.smallestDiskGib} GiB of the image of ${os}; ${outcome}.`,
    fix: `Use ${system.smallestDiskGib} or more.`,
  };
}

export const DISK_RULES = defineRules<NodeGroupSubject>([
  {
    id: "disk-smaller-than-image",
    severity: "error",
    summary: "A root disk that is smaller than AWS's image.",
    awsError: "Volume of size 10GB is smaller than snapshot",
    check: (spec) => (spec.system.systemDevice ? [] : belowImage(spec, "no node would launch")),
  },
  {
    id: "small-data-volume",
    severity: "warning",
    summary: "A data volume for Bottlerocket that is smaller than the image's own.",
    check: (spec) => (spec.system.systemDevice ? belowImage(spec, "nodes may fail to launch, or fill up") : []),
  },
  {
    id: "impossible-disk",
    severity: "error",
    summary: "A size, IOPS or throughput that the disk's type cannot have.",
    awsError: "throughput cannot be specified with the volumeType",
    *check({ disk }) {
      const { type, sizeGib } = disk;
      const [least, most] = VOLUME_LIMITS[type].sizeGib;
      if (isKnown(sizeGib) && (sizeGib < least || sizeGib > most))
        yield refused("sizeGib", `${sizeGib} is out of range for ${type}`, `Use ${least} to ${most}.`);
      yield* iopsProblems(disk);
      yield* throughputProblems(disk);
    },
  },
  {
    id: "disk-key-mismatch",
    severity: "error",
    summary: "A disk key in another region, or beside `createKmsKey`.",
    *check({ props: { disk: { kmsKeyArn, createKmsKey } = {}, cluster } }) {
      if (kmsKeyArn !== undefined && createKmsKey)
        yield {
          option: "disk.createKmsKey",
          message: "disk.createKmsKey is set beside disk.kmsKeyArn; no key would be made.",
          fix: "Remove one of the two.",
        };
      const region = isKnown(kmsKeyArn) ? kmsKeyArn.split(":")[3] : undefined;
      if (region && isKnown(cluster.region) && region !== cluster.region)
        yield refused("kmsKeyArn", `${show(kmsKeyArn)} lies in ${region}`, `Use a key in ${cluster.region}.`);
    },
  },
  {
    id: "disk-key-policy",
    severity: "warning",
    summary: "Your own disk key, whose policy must let Auto Scaling use it.",
    awsError: "Client.InvalidKMSKey.InvalidState",
    *check({ props: { disk } }) {
      if (disk?.kmsKeyArn === undefined) return;
      yield {
        option: "disk.kmsKeyArn",
        message:
          "disk.kmsKeyArn is your own key; unless its policy admits AWSServiceRoleForAutoScaling, each node is terminated as it starts.",
        fix: "Use disk.createKmsKey. Or let that role use the key and create grants, then acknowledge this rule; name it in an aws:PrincipalArn condition, since a new account lacks it.",
      };
    },
  },
]);
