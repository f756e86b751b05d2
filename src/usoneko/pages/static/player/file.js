/** The player's file. The service gives and takes its matches and progress, and this page the rest. */
import { t } from "../shell/i18n.js";
import { everything, load, save } from "../shell/storage.js";
import { getJson, postJson, saveFile } from "../shell/transport.js";

const MAX_BYTES = 100e6;
const PART_LENGTH = 200_000; // characters of matches sent at a time

export async function exportFile() {
  const file = { ...(await getJson("api/v1/player/export")), browser: everything() };
  saveFile(new Blob([JSON.stringify(file)], { type: "application/json" }), "usoneko-player.json");
}

/**
 * @param {File} file
 * @returns {Promise<number>} how many matches were new
 */
export async function importFile(file) {
  if (file.size > MAX_BYTES) throw new Error(t("That file is larger than 100 MB."));
  const read = await new Response(file).json().catch(() => null);
  if (read?.usoneko !== "player" || !Array.isArray(read.matches))
    throw new Error(t("That is not a player’s file from Usoneko."));
  const { matches, notes, browser, ...head } = read;
  const send = async (/** @type {object} */ part) =>
    (await postJson("api/v1/player/import", { ...head, ...part })).added;
  let added = await send({ notes });
  while (matches.length) {
    const part = [];
    for (
      let length = 0;
      matches.length && length < PART_LENGTH;
      length += JSON.stringify(part.at(-1)).length
    ) {
      part.push(matches.shift());
    }
    added += await send({ matches: part });
  }
  for (const [key, value] of Object.entries(browser ?? {})) save(key, load(key, value));
  return added;
}
