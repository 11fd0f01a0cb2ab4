import { Placement } from "../../network/network-base";
import { Rule } from "../../preflight/rule";
import { NodeGroupSpec } from "../spec";

export type NodeGroupRule = Rule<NodeGroupSpec & { readonly placement: Placement }>;
