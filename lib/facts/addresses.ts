// Source: derived from nodeadm's instance table in awslabs/amazon-eks-ami (MIT-0), July 2026.
import { familyOf } from "./instances";

/** "network interfaces/IPv4 addresses per interface" for each instance size, in most instance families. */
const BY_SIZE: Record<string, string> = {
  "2xlarge": "4/15",
  "4xlarge": "8/30",
  large: "3/10",
  medium: "2/4",
  metal: "15/50",
  xlarge: "4/15",
  "8xlarge": "8/30",
  "12xlarge": "8/30",
  "18xlarge": "15/50",
  "24xlarge": "15/50",
  "9xlarge": "8/30",
  "16xlarge": "15/50",
  "32xlarge": "15/50",
  "48xlarge": "24/64",
  "metal-48xl": "24/64",
  "metal-24xl": "15/50",
  "96xlarge": "12/64",
  "metal-96xl": "12/64",
  "6xlarge": "8/30",
  "3xlarge": "4/15",
  small: "3/4",
  "10xlarge": "8/30",
  "metal-12xl": "16/64",
  "metal-16xl": "15/50",
  "metal-32xl": "15/50",
  micro: "2/2",
  nano: "2/2",
  "56xlarge": "8/30",
  "112xlarge": "15/50",
  "224xlarge": "8/50",
  "64xlarge": "24/64",
};

/** The instance types whose limits differ from the usual ones for their size. */
const EXCEPTIONS: Record<string, string> = {
  "1/50": `hpc6id.32xlarge`,
  "2/10": `g6f.large m4.large`,
  "2/15": `trn2.3xlarge`,
  "2/20": `c9g.medium c9gd.medium m9g.medium m9gd.medium`,
  "2/4": `g4ad.2xlarge g4ad.xlarge m1.small t3a.small`,
  "2/50": `hpc7a.12xlarge hpc7a.24xlarge hpc6a.48xlarge hpc7a.48xlarge p5.48xlarge p5e.48xlarge trn2.48xlarge
    hpc7a.96xlarge hpc8a.96xlarge`,
  "2/6": `c1.medium m1.medium m3.medium`,
  "3/10": `g4dn.2xlarge g4ad.4xlarge g4dn.4xlarge g4dn.xlarge x1e.xlarge`,
  "3/12": `t2.large t3.large t3a.large t4g.large`,
  "3/15": `t2.2xlarge t2.xlarge`,
  "3/20": `c8a.large c8i-flex.large c8i.large c8id.large c9g.large c9gd.large m8a.large m8i-flex.large m8i.large
    m8id.large m9g.large m9gd.large r8a.large r8i-flex.large r8i.large r8id.large x8i.large d3.8xlarge`,
  "3/30": `d3en.12xlarge`,
  "3/4": `m8azn.medium`,
  "3/6": `t2.medium t3.medium t3a.medium t4g.medium`,
  "4/10": `inf1.2xlarge d3.4xlarge d3en.4xlarge inf1.xlarge`,
  "4/15": `x1e.4xlarge g4ad.8xlarge g4dn.8xlarge x1e.8xlarge g4dn.16xlarge d3en.6xlarge`,
  "4/20": `c8ib.large c8in.large c8ine.large m8azn.large m8ib.large m8idb.large m8idn.large m8in.large m8ine.large
    r8ib.large r8idb.large r8idn.large r8in.large x8aedz.large c8a.xlarge m8a.xlarge m8azn.xlarge r8a.xlarge
    x8aedz.xlarge d3en.8xlarge`,
  "4/3": `d3.xlarge d3en.xlarge`,
  "4/30": `c8i-flex.2xlarge c8i.2xlarge c8ib.2xlarge c8id.2xlarge c8in.2xlarge c8ine.2xlarge c9g.2xlarge c9gd.2xlarge
    m2.2xlarge m3.2xlarge m8i-flex.2xlarge m8i.2xlarge m8ib.2xlarge m8id.2xlarge m8idb.2xlarge m8idn.2xlarge
    m8in.2xlarge m8ine.2xlarge m9g.2xlarge m9gd.2xlarge r8i-flex.2xlarge r8i.2xlarge r8ib.2xlarge r8id.2xlarge
    r8idb.2xlarge r8idn.2xlarge r8in.2xlarge x8i.2xlarge p5.4xlarge c8i-flex.xlarge c8i.xlarge c8ib.xlarge
    c8id.xlarge c8in.xlarge c8ine.xlarge c9g.xlarge c9gd.xlarge m8i-flex.xlarge m8i.xlarge m8ib.xlarge
    m8id.xlarge m8idb.xlarge m8idn.xlarge m8in.xlarge m8ine.xlarge m9g.xlarge m9gd.xlarge r8i-flex.xlarge
    r8i.xlarge r8ib.xlarge r8id.xlarge r8idb.xlarge r8idn.xlarge r8in.xlarge x8i.xlarge`,
  "4/40": `c8a.2xlarge m8a.2xlarge r8a.2xlarge`,
  "4/5": `d3.2xlarge d3en.2xlarge`,
  "4/50": `hpc7g.4xlarge hpc7g.8xlarge hpc7g.16xlarge p5en.48xlarge p6-b200.48xlarge p6-b300.48xlarge`,
  "4/64": `g7.2xlarge g7e.2xlarge`,
  "5/30": `u-12tb1.metal u-6tb1.metal u-9tb1.metal`,
  "5/50": `trn1.32xlarge trn1n.32xlarge`,
  "6/30": `i8ge.3xlarge`,
  "7/50": `g5.48xlarge`,
  "8/30": `a1.metal mac-m3ultra.metal mac-m4.metal mac-m4max.metal mac-m4pro.metal mac1.metal mac2-m1ultra.metal
    mac2-m2.metal mac2-m2pro.metal mac2.metal g4ad.16xlarge g5.16xlarge m4.16xlarge x1.16xlarge x1e.16xlarge
    x1.32xlarge x1e.32xlarge m5zn.3xlarge z1d.3xlarge`,
  "8/40": `c8a.4xlarge m8a.4xlarge r8a.4xlarge m8azn.6xlarge x8aedz.6xlarge m8azn.3xlarge x8aedz.3xlarge`,
  "8/50": `c8i-flex.4xlarge c8i.4xlarge c8ib.4xlarge c8id.4xlarge c8in.4xlarge c8ine.4xlarge c9g.4xlarge c9gd.4xlarge
    m8i-flex.4xlarge m8i.4xlarge m8ib.4xlarge m8id.4xlarge m8idb.4xlarge m8idn.4xlarge m8in.4xlarge
    m8ine.4xlarge m9g.4xlarge m9gd.4xlarge r8i-flex.4xlarge r8i.4xlarge r8ib.4xlarge r8id.4xlarge r8idb.4xlarge
    r8idn.4xlarge r8in.4xlarge x8i.4xlarge c6in.metal m6idn.metal m6in.metal r6idn.metal r6in.metal c8ib.8xlarge
    c8in.8xlarge c8ine.8xlarge m8ib.8xlarge m8idb.8xlarge m8idn.8xlarge m8in.8xlarge m8ine.8xlarge r8ib.8xlarge
    r8idb.8xlarge r8idn.8xlarge r8in.8xlarge i7ie.12xlarge h1.16xlarge c6in.32xlarge m6idn.32xlarge
    m6in.32xlarge r6idn.32xlarge r6in.32xlarge`,
  "8/64": `g7.4xlarge g7e.4xlarge g7e.8xlarge`,
  "10/30": `c8gb.8xlarge c8gn.8xlarge m8gb.8xlarge m8gn.8xlarge r8gb.8xlarge r8gn.8xlarge g6e.12xlarge i8ge.6xlarge`,
  "10/40": `c8a.8xlarge m8a.8xlarge r8a.8xlarge`,
  "10/50": `c8i-flex.8xlarge c8i.8xlarge c8id.8xlarge c9g.8xlarge c9gd.8xlarge m8i-flex.8xlarge m8i.8xlarge m8id.8xlarge
    m9g.8xlarge m9gd.8xlarge r8i-flex.8xlarge r8i.8xlarge r8id.8xlarge x8i.8xlarge g6e.24xlarge g6e.48xlarge`,
  "10/64": `g7.8xlarge g7e.12xlarge g7e.24xlarge g7e.48xlarge`,
  "11/30": `inf1.24xlarge`,
  "12/30": `c8gb.12xlarge c8gn.12xlarge i8ge.12xlarge m8gb.12xlarge m8gn.12xlarge r8gb.12xlarge r8gn.12xlarge`,
  "12/50": `c8i-flex.12xlarge c8i.12xlarge c8ib.12xlarge c8id.12xlarge c8in.12xlarge c8ine.12xlarge c9g.12xlarge
    c9gd.12xlarge m8i-flex.12xlarge m8i.12xlarge m8ib.12xlarge m8id.12xlarge m8idb.12xlarge m8idn.12xlarge
    m8in.12xlarge m8ine.12xlarge m9g.12xlarge m9gd.12xlarge r8i-flex.12xlarge r8i.12xlarge r8ib.12xlarge
    r8id.12xlarge r8idb.12xlarge r8idn.12xlarge r8in.12xlarge x8i.12xlarge c8gb.48xlarge c8gn.48xlarge
    m8gb.48xlarge m8gn.48xlarge r8gb.48xlarge r8gn.48xlarge c8gb.metal-48xl c8gn.metal-48xl m8gb.metal-48xl
    m8gn.metal-48xl r8gb.metal-48xl r8gn.metal-48xl`,
  "12/64": `c8a.12xlarge g7.12xlarge m8a.12xlarge r8a.12xlarge g7.48xlarge`,
  "15/30": `i4i.24xlarge`,
  "15/50": `g5.12xlarge m5zn.12xlarge x2iezn.12xlarge z1d.12xlarge c6a.48xlarge c7a.48xlarge c7i.48xlarge c8g.48xlarge
    c8gd.48xlarge f2.48xlarge g6.48xlarge i7i.48xlarge i7ie.48xlarge i8g.48xlarge inf2.48xlarge m6a.48xlarge
    m7a.48xlarge m7i.48xlarge m8g.48xlarge m8gd.48xlarge r6a.48xlarge r7a.48xlarge r7i.48xlarge r8g.48xlarge
    r8gd.48xlarge x8g.48xlarge c7a.metal-48xl c7i.metal-48xl c8g.metal-48xl c8gd.metal-48xl i7i.metal-48xl
    i7ie.metal-48xl i8g.metal-48xl m7a.metal-48xl m7i.metal-48xl m8g.metal-48xl m8gd.metal-48xl r7a.metal-48xl
    r7i.metal-48xl r8g.metal-48xl r8gd.metal-48xl x8g.metal-48xl u-6tb1.56xlarge u7i-12tb.224xlarge`,
  "16/50": `i8ge.18xlarge i8ge.24xlarge c8gb.16xlarge c8gn.16xlarge m8gb.16xlarge m8gn.16xlarge r8gb.16xlarge
    r8gn.16xlarge i8ge.metal-24xl`,
  "16/64": `m8azn.12xlarge x8aedz.12xlarge c8a.24xlarge c8i.24xlarge c8ib.24xlarge c8id.24xlarge c8in.24xlarge
    m8a.24xlarge m8azn.24xlarge m8i.24xlarge m8ib.24xlarge m8id.24xlarge m8idb.24xlarge m8idn.24xlarge
    m8in.24xlarge r8a.24xlarge r8i.24xlarge r8ib.24xlarge r8id.24xlarge r8idb.24xlarge r8idn.24xlarge
    r8in.24xlarge x8aedz.24xlarge x8i.24xlarge c8a.16xlarge c8i-flex.16xlarge c8i.16xlarge c8ib.16xlarge
    c8id.16xlarge c8in.16xlarge c9g.16xlarge c9gd.16xlarge m8a.16xlarge m8i-flex.16xlarge m8i.16xlarge
    m8ib.16xlarge m8id.16xlarge m8idb.16xlarge m8idn.16xlarge m8in.16xlarge m9g.16xlarge m9gd.16xlarge
    r8a.16xlarge r8i-flex.16xlarge r8i.16xlarge r8ib.16xlarge r8id.16xlarge r8idb.16xlarge r8idn.16xlarge
    r8in.16xlarge x8i.16xlarge c8ib.32xlarge c8in.32xlarge m8ib.32xlarge m8idb.32xlarge m8idn.32xlarge
    m8in.32xlarge r8ib.32xlarge r8idb.32xlarge r8idn.32xlarge r8in.32xlarge c8a.metal-24xl m8a.metal-24xl
    m8azn.metal-24xl r8a.metal-24xl x8aedz.metal-24xl`,
  "24/50": `c8gb.24xlarge c8gn.24xlarge m8gb.24xlarge m8gn.24xlarge r8gb.24xlarge r8gn.24xlarge i8ge.48xlarge
    i8ge.metal-48xl c8gb.metal-24xl c8gn.metal-24xl m8gb.metal-24xl m8gn.metal-24xl r8gb.metal-24xl
    r8gn.metal-24xl`,
  "24/64": `c9g.24xlarge c9gd.24xlarge g7.24xlarge m9g.24xlarge m9gd.24xlarge c8i.32xlarge c8id.32xlarge m8i.32xlarge
    m8id.32xlarge r8i.32xlarge r8id.32xlarge x8i.32xlarge c8i.96xlarge c8id.96xlarge m8i.96xlarge m8id.96xlarge
    r8i.96xlarge r8id.96xlarge x8i.96xlarge c8i.metal-96xl c8id.metal-96xl m8i.metal-96xl m8id.metal-96xl
    r8i.metal-96xl r8id.metal-96xl x8i.metal-96xl`,
};

export const KNOWN_FAMILIES =
  `a1 bmn-sf1 c1 c3 c4 c5 c5a c5ad c5d c5n c6a c6g c6gd c6gn c6i c6id c6in c7a c7g c7gd c7gn c7i-flex c7i c8a
    c8g c8gb c8gd c8gn c8i-flex c8i c8ib c8id c8in c8ine c9g c9gd cr1 d2 d3 d3en dl1 dl2q f2 g4ad g4dn g5 g5g g6
    g6e g6f g7 g7e gr6 gr6f h1 hpc6a hpc6id hpc7a hpc7g hpc8a hs1 i2 i3 i3en i4g i4i i7i i7ie i8g i8ge im4gn
    inf1 inf2 is4gen m1 m2 m3 m4 m5 m5a m5ad m5d m5dn m5n m5zn m6a m6g m6gd m6i m6id m6idn m6in m7a m7g m7gd
    m7i-flex m7i m8a m8azn m8g m8gb m8gd m8gn m8i-flex m8i m8ib m8id m8idb m8idn m8in m8ine m9g m9gd mac-m3ultra
    mac-m4 mac-m4max mac-m4pro mac1 mac2-m1ultra mac2-m2 mac2-m2pro mac2 p3dn p4d p4de p5 p5e p5en p6-b200
    p6-b300 r3 r4 r5 r5a r5ad r5b r5d r5dn r5n r6a r6g r6gd r6i r6id r6idn r6in r7a r7g r7gd r7i r7iz r8a r8g
    r8gb r8gd r8gn r8i-flex r8i r8ib r8id r8idb r8idn r8in t1 t2 t3 t3a t4g trn1 trn1n trn2 u-12tb1 u-18tb1
    u-24tb1 u-3tb1 u-6tb1 u-9tb1 u7i-12tb u7i-6tb u7i-8tb u7in-16tb u7in-24tb u7in-32tb vt1 x1 x1e x2gd x2idn
    x2iedn x2iezn x8aedz x8g x8i z1d`.split(/\s+/);

export interface AddressLimits {
  readonly interfaces: number;
  readonly addressesEach: number;
}

const BY_TYPE = new Map(
  Object.entries(EXCEPTIONS).flatMap(([limits, types]) => types.split(/\s+/).map((type) => [type, limits])),
);

/** Returns undefined for an instance family or size that is not in the table. */
export function addressLimitsOf(instanceType: string): AddressLimits | undefined {
  const size = instanceType.split(".")[1] ?? "";
  if (!KNOWN_FAMILIES.includes(familyOf(instanceType)) || !Object.hasOwn(BY_SIZE, size)) return undefined;
  const [interfaces = 0, addressesEach = 0] = (BY_TYPE.get(instanceType) ?? BY_SIZE[size] ?? "").split("/").map(Number);
  return { interfaces, addressesEach };
}
