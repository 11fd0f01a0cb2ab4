import type { DataAwsCallerIdentityConfig } from "@cdktf/provider-aws/lib/data-aws-caller-identity";
import { DataAwsPartition } from "@cdktf/provider-aws/lib/data-aws-partition";
import { DataAwsRegion } from "@cdktf/provider-aws/lib/data-aws-region";
import type { AwsProvider } from "@cdktf/provider-aws/lib/provider";
import { TerraformStack } from "cdktf";
import { Construct } from "constructs";
import { DataSource } from "../core/data-source";
import { childOf } from "../core/names";
import { expr, isKnown } from "../core/text";
import { EC2_PRINCIPALS, partitionOf } from "../facts/partitions";

/**
 * Where one AWS provider of a stack deploys. Values are literal where the provider says them, and looked up where it
 * doesn't. No look-up has `depends_on`: a deferred one would make policy ARNs unknown and detach live policies.
 */
export class Environment extends Construct {
  /** In another stack than the provider's, the provider with the same alias stands in for it. */
  public static of(scope: Construct, provider: AwsProvider | undefined): Environment {
    const stack = TerraformStack.of(scope);
    const alias = provider?.alias;
    return childOf(
      stack,
      alias ? `aws-environment-${alias}` : "aws-environment",
      (id) => new Environment(stack, id, alias ? provider : undefined),
    );
  }

  public readonly region: string;
  public readonly partition: string;

  private found?: AwsProvider;
  private identity?: { accountId: string; callerArn: string };

  /** @param provider what resources name as their `provider`: nothing for the default one */
  private constructor(
    stack: TerraformStack,
    id: string,
    public readonly provider: AwsProvider | undefined,
  ) {
    super(stack, id);
    const region = this.declaredProvider?.region;
    this.region = isKnown(region) ? region : new DataAwsRegion(this, "region", { provider }).region;
    this.partition = partitionOf(this.region) ?? new DataAwsPartition(this, "partition", { provider }).partition;
  }

  /** The provider as this stack declares it, once it does. */
  public get declaredProvider(): AwsProvider | undefined {
    this.found ??= TerraformStack.of(this)
      .allProviders()
      .find((one) => one.terraformResourceType === "aws" && one.alias === this.provider?.alias) as
      AwsProvider | undefined;
    return this.found;
  }

  /** The role that the provider assumes last. */
  public get assumedRoleArn(): string | undefined {
    const chain = this.declaredProvider?.assumeRole;
    return Array.isArray(chain) ? chain.at(-1)?.roleArn : undefined;
  }

  /** The account, where the provider's settings leave no doubt of it. */
  public get statedAccountId(): string | undefined {
    const allowed = this.declaredProvider?.allowedAccountIds;
    const stated = allowed?.length === 1 ? allowed[0] : this.assumedRoleArn?.split(":")[4];
    return /^\d{12}$/.test(stated ?? "") ? stated : undefined;
  }

  public get accountId(): string {
    return this.lookUpIdentity().accountId;
  }

  public get callerArn(): string {
    return this.lookUpIdentity().callerArn;
  }

  public get ec2Principal(): string {
    return this.byPartition(EC2_PRINCIPALS, "ec2.amazonaws.com");
  }

  public accessPolicy(name: string): string {
    return `arn:${this.partition}:eks::aws:cluster-access-policy/${name}`;
  }

  public managedPolicy(nameWithPath: string): string {
    return `arn:${this.partition}:iam::aws:policy/${nameWithPath}`;
  }

  /** The ARN of something in this region and account. */
  public arn(service: string, resource: string): string {
    return `arn:${this.partition}:${service}:${this.region}:${this.accountId}:${resource}`;
  }

  public iamArn(resource: string): string {
    return `arn:${this.partition}:iam::${this.accountId}:${resource}`;
  }

  public byPartition(values: Record<string, string>, otherwise: string): string {
    return isKnown(this.partition)
      ? (values[this.partition] ?? otherwise)
      : expr`lookup(${values}, ${this.partition}, ${otherwise})`;
  }

  private lookUpIdentity(): { accountId: string; callerArn: string } {
    if (!this.identity) {
      const caller = new DataSource<DataAwsCallerIdentityConfig>(this, "caller", "aws_caller_identity", {
        provider: this.provider,
      });
      this.identity = {
        accountId: caller.getStringAttribute("account_id"),
        callerArn: caller.getStringAttribute("arn"),
      };
    }
    return this.identity;
  }
}
