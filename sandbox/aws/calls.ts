import { jsonReply, type Reply, xmlReply } from "../host/http";

export interface Call {
  /** The signing name, such as "eks", "ec2" or "iam". */
  service: string;
  /** The API's name for the operation, such as "CreateNodegroup". */
  action: string;
  region: string;
  /** The request's form fields or JSON members. For EKS, it also includes the path and query parameters. */
  // eslint-disable-next-line @typescript-eslint/no-explicit-any
  params: Record<string, any>;
  body: string;
  /** The HTTP status, which is 0 until the call has been answered. */
  status: number;
  /** The body of an error response. */
  error?: string;
}

export interface Refusal {
  status: number;
  code: string;
  message?: string;
}

/** The call waits until the hook finishes. If the hook returns an error, that is sent instead of the real response. */
// eslint-disable-next-line @typescript-eslint/no-invalid-void-type
export type CallHook = (call: Call) => Promise<Refusal | void> | Refusal | void;

export class AwsError extends Error implements Refusal {
  constructor(
    readonly status: number,
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

const QUERY_SERVICES = ["iam", "sts", "autoscaling", "elasticloadbalancing", "sns"];

export const escapeXml = (text: string): string => text.replace(/[<>&]/g, (char) => `&#${char.charCodeAt(0)};`);

/** An error in the wire format of `service`. */
export function errorReply(service: string, { status, code, message = code }: Refusal): Reply {
  const error = `<Error><Code>${escapeXml(code)}</Code><Message>${escapeXml(message)}</Message></Error>`;
  if (service === "ec2") return xmlReply(`<Response><Errors>${error}</Errors></Response>`, status);
  if (QUERY_SERVICES.includes(service)) return xmlReply(`<ErrorResponse>${error}</ErrorResponse>`, status);
  return jsonReply({ ...(service !== "eks" && { __type: code }), message }, status, { "x-amzn-errortype": code });
}
