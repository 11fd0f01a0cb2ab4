// Source: EC2's DescribeInstanceTypes, as moto 5.1.22 (Apache-2.0) records it. As of 2026-12-25.

const TYPES_BY_CARDS: [cards: number, types: RegExp][] = [
  [32, /^p5e?\./],
  [17, /^p6-b300\./],
  [16, /^(p5en|trn1n|trn2u?)\.(32|48)xlarge$/],
  [8, /^(p6-b200\.|trn1\.32xlarge$)/],
  [4, /^(dl1\.|p4de?\.|g[67]e\.48xlarge$)/],
  [2, /^([cmr]6id?n\.(32xlarge|metal)$|[cmr]8g[bn]\.(48xlarge|metal-48xl)$|g[67]e\.24xlarge$|hpc(6id|7a|8a)\.|u7in-)/],
];

export function networkCardsOf(instanceType: string): number {
  return TYPES_BY_CARDS.find(([, types]) => types.test(instanceType))?.[0] ?? 1;
}

/** On p6-b300, the first network card does not support EFA. */
export function hasEfaOnFirstCard(instanceType: string): boolean {
  return !instanceType.startsWith("p6-b300.");
}

/** The smallest size of each instance family that supports EFA, as the number before "xlarge". */
const FAMILIES_BY_SMALLEST: [xlarges: number, families: string][] = [
  [3, "trn2"],
  [4, "hpc7g p5"],
  [8, "g4dn g5 g6 g6e g7e gr6"],
  [9, "c5n"],
  [12, "hpc7a i3en m5zn x2iezn"],
  [16, "c6gn c7g c7gd c7gn c8gb c8gn i4g im4gn m7g m7gd m8gb m8gn r7g r7gd r8gb r8gn"],
  [24, "c8g c8gd i7i inf1 m5dn m5n m8azn m8g m8gd r5dn r5n r8g r8gd vt1 x8aedz x8g"],
  [32, "c6i c6id c6in i4i m6i m6id m6idn m6in r6i r6id r6idn r6in r7iz trn1 x2idn x2iedn"],
  [48, "c6a c7a c7i c8a c8i c8id f2 i7ie i8g i8ge m6a m7a m7i m8a m8i m8id r6a r7a r7i r8a r8i r8id x8i"],
  [
    Infinity,
    `a1 c4 c5 c5a c5ad c5d c6g c6gd c7i-flex c8i-flex d2 d3 d3en g4ad g5g g6f gr6f h1 i3 inf2 is4gen m4 m5 m5a m5ad m5d
     m6g m6gd m7i-flex m8i-flex p3 r4 r5 r5a r5ad r5b r5d r6g r6gd r8i-flex t2 t3 t3a t4g x1 x1e x2gd z1d`,
  ],
];

/** Whether the instance type is known not to support EFA. It is false for a family that is not in the table. */
export function lacksEfa(instanceType: string): boolean {
  const [family = "", size = ""] = instanceType.split(".");
  const smallest = FAMILIES_BY_SMALLEST.find(([, families]) => families.split(/\s+/).includes(family))?.[0] ?? 0;
  return size.startsWith("metal") ? smallest === Infinity : (parseInt(size, 10) || 1) < smallest;
}
