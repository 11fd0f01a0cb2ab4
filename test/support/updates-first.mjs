import Sequencer from "@jest/test-sequencer";

const deploysCluster = ({ path }) => Number(path.includes("/checks/update/"));

/** The suites that deploy a cluster take longest. Without timings from an earlier run, Jest would go by file size. */
export default class UpdatesFirst extends Sequencer {
  async sort(tests) {
    return (await super.sort(tests)).sort((a, b) => deploysCluster(b) - deploysCluster(a));
  }
}
