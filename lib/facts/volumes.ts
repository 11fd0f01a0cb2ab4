// Source: Amazon EBS User Guide, "Amazon EBS volume types". As of 2026-12-25.

export interface VolumeLimits {
  readonly sizeGib: [least: number, most: number];
  /** Absent for a volume type whose IOPS cannot be configured. */
  readonly iops?: { readonly least: number; readonly most: number; readonly perGib: number };
}

export const VOLUME_LIMITS: Record<"gp2" | "gp3" | "io1" | "io2", VolumeLimits> = {
  gp2: { sizeGib: [1, 16384] },
  gp3: { sizeGib: [1, 65536], iops: { least: 3000, most: 80000, perGib: 500 } },
  io1: { sizeGib: [4, 16384], iops: { least: 100, most: 64000, perGib: 50 } },
  io2: { sizeGib: [4, 65536], iops: { least: 100, most: 256000, perGib: 1000 } },
};

/** The baseline performance of a gp3 volume of any size. */
export const GP3_BASE_IOPS = 3000;
export const GP3_BASE_THROUGHPUT = 125;
export const GP3_IOPS_PER_MIB = 4;
