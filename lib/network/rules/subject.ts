import { Rule } from "../../preflight/rule";
import { VpcSpec } from "../vpc-spec";

export interface VpcSubject extends VpcSpec {
  /** A token where the provider does not state it. */
  readonly region: string;
}

export type VpcRule = Rule<VpcSubject>;
