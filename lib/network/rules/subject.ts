import { Rule } from "../../preflight/rule";
import { VpcSpec } from "../vpc-spec";

export interface VpcSubject extends VpcSpec {
  /** A token if the AWS provider does not set the Region. */
  readonly region: string;
}

export type VpcRule = Rule<VpcSubject>;
