import type { Env } from "../host/processes";
import { type Reply, xmlReply } from "../host/http";
import type { Moto } from "../moto/moto";
import { parseXml, text, type Xml } from "../moto/xml";
import type { Call } from "./calls";
import { arnIn, parseIamArn, partitionOf, type Scope } from "./scope";

export const ACCOUNT = "123456789012";

const DEPLOYER = { name: "deployer", key: "SANDBOXDEPLOYER", secret: "sandbox" };

export interface Identity {
  /** The ARN of the IAM user or role, with its path. */
  arn: string;
  account: string;
  secret: string;
  /** Set for an assumed role. */
  session?: string;
}

/** Maps each access key to its IAM principal, by recording the keys that IAM and STS issue. */
export class Identities {
  readonly deployerCredentials: Env = { AWS_ACCESS_KEY_ID: DEPLOYER.key, AWS_SECRET_ACCESS_KEY: DEPLOYER.secret };
  private readonly keys = new Map<string, Identity>();
  private readonly deployers = new Map<string, Promise<unknown>>();

  constructor(private readonly moto: Moto) {}

  /** The default credentials work in every partition, but each partition has separate IAM resources. */
  async ensureDeployer(scope: Scope): Promise<void> {
    const partition = partitionOf(scope.region);
    if (!this.deployers.has(partition)) {
      this.deployers.set(partition, this.moto.query(scope, "iam", "CreateUser", { UserName: DEPLOYER.name }));
    }
    await this.deployers.get(partition);
  }

  async find(key: string, region: string): Promise<Identity | undefined> {
    if (key !== DEPLOYER.key) return this.keys.get(key);
    const scope = { account: ACCOUNT, region };
    await this.ensureDeployer(scope);
    return { arn: arnIn(scope, "iam", `user/${DEPLOYER.name}`), account: ACCOUNT, secret: DEPLOYER.secret };
  }

  async createUser(name: string): Promise<Env> {
    const scope = { account: ACCOUNT, region: "us-east-1" };
    await this.moto.query(scope, "iam", "CreateUser", { UserName: name });
    const result = await this.moto.query(scope, "iam", "CreateAccessKey", { UserName: name });
    await this.addUserKey(scope, result);
    return {
      AWS_ACCESS_KEY_ID: text(result, "AccessKey.AccessKeyId"),
      AWS_SECRET_ACCESS_KEY: text(result, "AccessKey.SecretAccessKey"),
    };
  }

  async observe(scope: Scope, { action, params }: Call, reply: Reply): Promise<void> {
    if (reply.status !== 200) return;
    if (action === "CreateAccessKey") await this.addUserKey(scope, parseXml(reply.body));
    if (action === "DeleteAccessKey") this.keys.delete(params.AccessKeyId);
    if (action === "AssumeRole") {
      const result = parseXml(reply.body);
      this.keys.set(text(result, "Credentials.AccessKeyId"), {
        arn: params.RoleArn,
        account: parseIamArn(params.RoleArn)?.account ?? scope.account,
        secret: text(result, "Credentials.SecretAccessKey"),
        session: params.RoleSessionName,
      });
    }
  }

  private async addUserKey(scope: Scope, result: Xml): Promise<void> {
    const user = await this.moto.query(scope, "iam", "GetUser", { UserName: text(result, "AccessKey.UserName") });
    this.keys.set(text(result, "AccessKey.AccessKeyId"), {
      arn: text(user, "User.Arn"),
      account: scope.account,
      secret: text(result, "AccessKey.SecretAccessKey"),
    });
  }
}

/** The ARN that STS reports for a caller. */
export function sessionArn({ arn, session }: Pick<Identity, "arn" | "session">): string {
  const role = parseIamArn(arn);
  return role && session ? `arn:${role.partition}:sts::${role.account}:assumed-role/${role.name}/${session}` : arn;
}

export function callerIdentity(identity: Identity): Reply {
  const userId = identity.session ? `AROASANDBOX:${identity.session}` : "AIDASANDBOX";
  const result = `<Arn>${sessionArn(identity)}</Arn><UserId>${userId}</UserId><Account>${identity.account}</Account>`;
  return xmlReply(
    `<GetCallerIdentityResponse><GetCallerIdentityResult>${result}</GetCallerIdentityResult></GetCallerIdentityResponse>`,
  );
}
