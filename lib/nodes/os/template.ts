const PLACEHOLDER = /\{\{\s*eks\.([^{}\s]*)\s*\}\}/g;

/** The cluster details that a node needs in order to join. */
export interface JoinSettings {
  readonly clusterName: string;
  readonly endpoint: string;
  readonly caBase64: string;
  readonly serviceCidr: string;
  readonly ipFamily: string;
  readonly clusterDnsIp: string;
}

/** The placeholder values that depend on the operating system. */
export interface TemplateValues {
  readonly beforeJoin?: string;
  readonly afterJoin?: string;
  readonly kubeletArgs?: string;
  readonly settings?: string;
}

export const PLACEHOLDERS: (keyof JoinSettings | keyof TemplateValues)[] = [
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

/** User-supplied user data with `{{eks.…}}` placeholders. All other text is left unchanged. */
export class UserDataTemplate {
  /** The names of the placeholders that it uses. */
  public readonly names: string[];

  public constructor(
    public readonly source: string,
    private readonly join: JoinSettings,
  ) {
    this.names = [...new Set([...source.matchAll(PLACEHOLDER)].map(([, name = ""]) => name))];
  }

  /** Substitutes in a single pass, so that a value that looks like a placeholder is not substituted again. */
  public fill(values: TemplateValues): string {
    const all = new Map<string, string | undefined>(Object.entries({ ...this.join, ...values }));
    return this.source.replace(PLACEHOLDER, (_match, name: string) => all.get(name) ?? "");
  }
}
