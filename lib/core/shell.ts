import { withoutTokens } from "./text";

/** Quotes a value as one argument for a POSIX shell, unless it needs no quoting. */
export function shellWord(value: string): string {
  const plain = value === withoutTokens(value) && /^[\w@%+=:,./-]+$/.test(value);
  return plain ? value : `'${value.replaceAll("'", "'\\''")}'`;
}

/** Quotes a value for PowerShell, which treats curly quotes as straight ones. */
export function powershellString(value: string): string {
  return `'${value.replace(/['\u2018-\u201B]/g, "$&$&")}'`;
}

/** A delimiter, such as that of a here document, that none of the texts contains. */
export function markerNotIn(stem: string, texts: string[]): string {
  let marker = stem;
  for (let count = 1; texts.some((one) => one.includes(marker)); count++) marker = `${stem}_${count}`;
  return marker;
}

export function endLine(content: string): string {
  return content.endsWith("\n") ? content : `${content}\n`;
}

/** Shell commands that write a file byte for byte. */
export function writeFile(path: string, content: string): string {
  const marker = markerNotIn("END_OF_FILE", [content]);
  return `cat > ${path} <<'${marker}'\n${endLine(content)}${marker}\n`;
}
