import { Latch } from "../../core/lifecycle";
import { definePlanChecks, failIf } from "../../preflight/plan-check";

export const DISK_KEY_IN_USE = "disk-key-in-use";

/** The subject says whether the stack would delete the KMS key for EBS volumes, had it created one. */
export const DISK_KEY_CHECKS = definePlanChecks<() => boolean>([
  {
    id: DISK_KEY_IN_USE,
    summary:
      "`disk.createKmsKey` removed from the last node group that has it, which would delete the KMS key under running nodes.",
    when: "always",
    applies: (deletesKey) => deletesKey(),
    check: () =>
      failIf(Latch.WAS_ON, {
        message:
          "disk.createKmsKey was true and is now off, and no other node group uses the KMS key. The key would be scheduled for deletion while running nodes and any snapshots are still encrypted with it, and those could never be read again.",
        fix: "Undo the edit. To do it on purpose, add a new node group without the key and then remove this one, or acknowledge this rule for one apply.",
      }),
  },
]);
