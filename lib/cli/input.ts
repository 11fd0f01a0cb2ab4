import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { Readable } from "node:stream";

export const MAX_MEGABYTES = 256;
const MAX_BYTES = MAX_MEGABYTES * 1024 * 1024;

function tooLarge(): Error {
  return new Error(
    `The plan is larger than the limit of ${MAX_MEGABYTES} MB. Use terraform plan -target to create a smaller plan.`,
  );
}

/** Throws as soon as the input exceeds the size limit, so that an endless stream cannot exhaust memory. */
export async function readStream(stream: Readable): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of stream) {
    size += chunk.length;
    if (size > MAX_BYTES) throw tooLarge();
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

export async function readFile(path: string): Promise<Buffer> {
  const stats = await stat(path).catch((error: NodeJS.ErrnoException) => {
    throw error.code === "ENOENT"
      ? new Error(`The file ${path} does not exist. Pass the file that \`terraform show -json\` wrote.`)
      : error;
  });
  if (stats.isDirectory())
    throw new Error(`${path} is a directory. Pass the file that \`terraform show -json\` wrote.`);
  if (stats.size > MAX_BYTES) throw tooLarge();
  // A named pipe reports no size, so the limit is also checked while reading.
  return readStream(createReadStream(path, { highWaterMark: 1024 * 1024 }));
}
