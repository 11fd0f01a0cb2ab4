import { Placement } from "../../network/network-base";
import { Rule } from "../../preflight/rule";
import { NodeGroupSpec } from "../spec";

export interface NodeGroupSubject extends NodeGroupSpec {
  readonly placement: Placement;
}

export type NodeGroupRule = Rule<NodeGroupSubject>;
