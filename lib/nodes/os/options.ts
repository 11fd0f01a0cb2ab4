/**
 * Bottlerocket settings for the user data. `toml` overrides the library's own settings, and `settings` overrides both.
 */
export interface BottlerocketOptions {
  /**
   * The contents of Bottlerocket's `[settings]` table, as an object.
   * @default - none
   */
  readonly settings?: Record<string, unknown>;

  /**
   * The text of a TOML file with `[settings.…]` tables.
   * @default - none
   * @file
   */
  readonly toml?: string;
}

/**
 * User data scripts that run before and after a node joins the cluster. On Linux, a script without a `#!` line runs in
 * Bash.
 */
export interface JoinScripts {
  /**
   * The text of a script that runs before the kubelet starts.
   * @default - none
   * @file
   */
  readonly beforeJoin?: string;

  /**
   * The text of a script that runs once, after the kubelet has started.
   * @default - none
   * @file
   */
  readonly afterJoin?: string;
}

/** User data scripts and nodeadm settings for Amazon Linux 2023. */
export interface Al2023Options extends JoinScripts {
  /**
   * The `spec` of nodeadm's NodeConfig, as an object.
   * @default - none
   */
  readonly nodeConfig?: Record<string, unknown>;
}

/**
 * User data settings for Amazon Linux 2 and Windows, whose nodes join by running a bootstrap script. A managed node
 * group without a custom AMI supports only `beforeJoin`.
 */
export interface BootstrapScriptOptions extends JoinScripts {
  /**
   * Additional command-line flags for the kubelet, such as `"--v=4"`.
   * @default - none
   */
  readonly kubeletArgs?: string[];

  /**
   * Additional arguments for `bootstrap.sh` or `Start-EKSBootstrap.ps1`. Each item is passed as one argument.
   * @default - none
   * @text
   */
  readonly bootstrapArgs?: string[];
}
