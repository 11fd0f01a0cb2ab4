/** The options that every construct accepts. */
export interface CommonOptions {
  /**
   * AWS tags for the resources that this construct creates.
   * @default - none
   * @text
   */
  readonly tags?: Record<string, string>;

  /**
   * The IDs of the preflight rules and plan checks to turn off for this construct and its children.
   * @default - none
   */
  readonly acknowledge?: string[];
}
