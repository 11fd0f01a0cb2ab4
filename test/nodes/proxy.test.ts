import { SYSTEMS } from "../../lib/nodes/os";

const PROXY = "http://proxy.example:3128";
const TOML = `[settings.network]\nhttps-proxy = "${PROXY}"\n`;

const proxyOption = (os, options) => SYSTEMS[os].configuresProxy({ os, instanceTypes: ["m6i.large"], ...options });

describe.each(["al2", "al2023"])("a script on %s", (os) => {
  test.each([
    `export HTTPS_PROXY=${PROXY}`,
    `set -e\n  http_proxy="$PROXY" # for yum`,
    `cat > proxy.conf <<EOF\n[Service]\nEnvironment="HTTP_PROXY=${PROXY}"\nEOF`,
    `echo "https_proxy=\\"\${PROXY}\\"" >> /etc/environment`,
  ])("configures a proxy with %j", (script) => {
    expect(proxyOption(os, { [os]: { beforeJoin: script } })).toBe(`${os}.beforeJoin`);
    expect(proxyOption(os, { [os]: { beforeJoin: "true", afterJoin: script } })).toBe(`${os}.afterJoin`);
    expect(proxyOption(os, { userDataTemplate: script })).toBe("userDataTemplate");
  });

  test.each([
    "# we use no http_proxy",
    `  # export HTTPS_PROXY=${PROXY}`,
    `yum update # needs no http_proxy=${PROXY}`,
    "unset http_proxy HTTPS_PROXY",
    'export HTTP_PROXY="" https_proxy=',
    'echo "$http_proxy"',
    "sed -i '/http_proxy=/d' /etc/environment",
    "export NO_PROXY=169.254.169.254",
  ])("configures no proxy with %j", (script) => {
    expect(proxyOption(os, { [os]: { beforeJoin: script }, userDataTemplate: script })).toBeUndefined();
  });
});

test("a NodeConfig configures a proxy through the environment of its services", () => {
  const withVariables = (variables) => ({
    al2023: { nodeConfig: { instance: { environment: { default: variables } } } },
  });
  expect(proxyOption("al2023", withVariables({ HTTPS_PROXY: PROXY }))).toBe(
    "al2023.nodeConfig.instance.environment.default.HTTPS_PROXY",
  );
  expect(proxyOption("al2023", withVariables({ NO_PROXY: "localhost", HTTP_PROXY: "" }))).toBeUndefined();
  const userDataTemplate = `spec:\n  instance:\n    environment:\n      default:\n        HTTP_PROXY: ${PROXY}\n`;
  expect(proxyOption("al2023", { userDataTemplate })).toBe("userDataTemplate");
});

test.each([
  [`$env:HTTPS_PROXY = "${PROXY}"`, "windows.beforeJoin"],
  ['[Environment]::SetEnvironmentVariable("HTTP_PROXY", $Proxy, "Machine")', "windows.beforeJoin"],
  [`setx /M HTTPS_PROXY ${PROXY}`, "windows.beforeJoin"],
  [`Set-Item -Path Env:HTTP_PROXY -Value '${PROXY}'`, "windows.beforeJoin"],
  ["netsh winhttp set proxy proxy.example:3128", "windows.beforeJoin"],
  [`# $env:HTTPS_PROXY = "${PROXY}"`, undefined],
  [`<#\n$env:HTTPS_PROXY = "${PROXY}"\n#>`, undefined],
  ['[Environment]::SetEnvironmentVariable("HTTP_PROXY", $null, "Machine")', undefined],
  ["Write-Host $env:HTTP_PROXY", undefined],
])("the PowerShell %j configures a proxy in %s", (beforeJoin, option) => {
  expect(proxyOption("windows", { windows: { beforeJoin } })).toBe(option);
});

test.each([
  [{ bottlerocket: { settings: { network: { "https-proxy": PROXY } } } }, "bottlerocket.settings.network.https-proxy"],
  [{ bottlerocket: { toml: TOML } }, "bottlerocket.toml"],
  [{ userDataTemplate: `{{eks.settings}}\n${TOML}` }, "userDataTemplate"],
  [{ bottlerocket: { toml: TOML, settings: { network: { "https-proxy": "" } } } }, undefined],
  [{ bottlerocket: { toml: `# https-proxy = "${PROXY}"`, settings: { motd: "No https-proxy here" } } }, undefined],
  [{ bottlerocket: { toml: "https-proxy is not TOML" } }, undefined],
])("Bottlerocket with %j configures a proxy in %s", (options, option) => {
  expect(proxyOption("bottlerocket", options)).toBe(option);
});
