/** The worker that runs the kernels: strong bots, hints and reviews. */
import { giveUp, post, startPython } from "./runtime.js";

/** @type {Promise<any>} */
let runJob;

/** @param {any} site */
async function start(site) {
  const compute = (await startPython(site, ["app.pack", "engine.pack"])).pyimport("usoneko.offline.compute");
  compute.use_compiled_kernels();
  return compute.run_job;
}

self.onmessage = async ({ data }) => {
  try {
    if (data.type === "start") {
      runJob = start(data);
      return;
    }
    const answer = (await runJob)(data.job, (/** @type {number} */ share) => {
      post({ type: "loading", word: null });
      post({ type: "progress", id: data.id, share });
    });
    post({ type: "loading", word: null });
    post({ type: "done", answer: answer.toJs() });
    answer.destroy();
  } catch (error) {
    giveUp(error);
  }
};
