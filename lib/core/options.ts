/** What every construct takes. */
export interface CommonOptions {
  /**
   * Tags for the AWS resources that this construct makes.
   * @default - none
   * @text
   */
  readonly tags?: Record<string, string>;

  /**
   * Ids of preflight rules to silence for this construct and its children.
   * @default - none
   */
  readonly acknowledge?: string[];
}
