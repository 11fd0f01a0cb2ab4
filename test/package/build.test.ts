import { appendFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { ROOT } from "../../sandbox/host/tools";
import { attempt, copyCheckout, scratch } from "./support";

const dir = scratch();

test("the build fails when a provider binding would load eagerly", () => {
  const copy = copyCheckout(join(dir, "checkout"));
  const eager = 'import * as eager from "@cdktf/provider-aws/lib/s3-bucket";\nexport const Eager = eager.S3Bucket;\n';
  appendFileSync(join(copy, "lib/index.ts"), eager);

  const PATH = [join(ROOT, "node_modules/.bin"), process.env.PATH].join(delimiter);
  expect(attempt(copy, "node", ["scripts/build.mjs"], { PATH })).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/bypass lazy loading.*\n.*require\("@cdktf\/provider-aws\/lib\/s3-bucket"\)/),
  });
});
