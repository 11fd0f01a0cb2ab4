const PLACEHOLDER = /\{\{\s*eks\.([^{}\s]*)\s*\}\}/g;

/** What a node must know to join a cluster. */
export interface Join {
  readonly clusterName: string;
  readonly endpoint: string;
  readonly caBase64: string;
  readonly serviceCidr: string;
  readonly ipFamily: string;
  readonly clusterDnsIp: string;
}

/** What each operating system fills in. */
export interface TemplateValues {
  readonly beforeJoin?: string;
  readonly afterJoin?: string;
  readonly kubeletArgs?: string;
  readonly settings?: string;
}

export const PLACEHOLDERS: (keyof Join | keyof TemplateValues)[] = [
  "clusterName",
  "endpoint",
  "caBase64",
  "serviceCidr",
  "ipFamily",
  "clusterDnsIp",
  "beforeJoin",
  "afterJoin",
  "kubeletArgs",
  "settings",
];

/** The template with every placeholder left empty. */
export function withoutPlaceholders(source: string): string {
  return source.replace(PLACEHOLDER, "");
}

/** A user's own user data, with `{{eks.…}}` placeholders. Nothing else in it is touched. */
export class UserDataTemplate {
  public readonly names: string[];

  public constructor(
    public readonly source: string,
    private readonly join: Join,
  ) {
    this.names = [...new Set([...source.matchAll(PLACEHOLDER)].map(([, name = ""]) => name))];
  }

  /** One pass, so that a value which looks like a placeholder stays as it is. */
  public fill(values: TemplateValues): string {
    const all = new Map<string, string | undefined>(Object.entries({ ...this.join, ...values }));
    return this.source.replace(PLACEHOLDER, (_match, name: string) => all.get(name) ?? "");
  }
}
