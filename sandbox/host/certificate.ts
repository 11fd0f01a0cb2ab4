import { readFileSync } from "node:fs";
import path from "node:path";
import type { Processes } from "./processes";

export interface Certificate {
  key: string;
  cert: string;
  keyFile: string;
  certFile: string;
}

/** Creates a self-signed certificate for the loopback address. */
export async function makeCertificate(processes: Processes, name: string): Promise<Certificate> {
  const keyFile = path.join(processes.dir, `${name}.key`);
  const certFile = path.join(processes.dir, `${name}.crt`);
  const { status, stderr } = await processes.run("openssl", [
    ...["req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1", "-nodes", "-days", "30"],
    ...["-subj", `/CN=${name}`, "-addext", "subjectAltName=IP:127.0.0.1", "-keyout", keyFile, "-out", certFile],
  ]);
  if (status !== 0) throw new Error(`openssl could not make a certificate:\n${stderr}`);
  return { key: readFileSync(keyFile, "utf8"), cert: readFileSync(certFile, "utf8"), keyFile, certFile };
}
