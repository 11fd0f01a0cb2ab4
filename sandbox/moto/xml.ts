import { XMLParser } from "fast-xml-parser";

export type Xml = string | Xml[] | { [name: string]: Xml | undefined };

const parser = new XMLParser({
  ignoreDeclaration: true,
  parseTagValue: false,
  isArray: (name) => name === "item" || name === "member",
});

/** The node at a dotted path. */
export function at(node: Xml | undefined, path: string): Xml | undefined {
  return path
    .split(".")
    .reduce((from, name) => (typeof from === "object" && !Array.isArray(from) ? from[name] : undefined), node);
}

/** The text at a path, or "" where there is none. */
export function text(node: Xml | undefined, path: string): string {
  const found = at(node, path);
  return typeof found === "string" ? found : "";
}

export function list(node: Xml | undefined, path: string): Xml[] {
  const found = at(node, `${path}.item`) ?? at(node, `${path}.member`);
  return Array.isArray(found) ? found : [];
}

/** The content of a response, without its `…Response` and `…Result` wrappers. */
export function parseXml(body: string): Xml {
  const [name = "", root = ""] = Object.entries<Xml>(parser.parse(body))[0] ?? [];
  return at(root, name.replace(/Response$/, "Result")) ?? root;
}

export const element = (name: string, content: string): string => `<${name}>${content}</${name}>`;
