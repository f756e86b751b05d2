/** Asks before leaving a table, and says what leaving will do there. */

import { t } from "../i18n.js";
import { confirm } from "./dialog.js";

/** @param {import("../api.js").Table} table */
function consequence({ status, you, resign, settings }) {
  if (status === "waiting") {
    return you.host
      ? t("The table will close, and its link will stop working.")
      : t("Your seat will be free again.");
  }
  if (resign) return t("You will resign every game that is left in this match.");
  if (settings.shared) return t("The computer will play for you until you open this table again.");
  return t("The match will end here, with no result.");
}

/** @param {import("../api.js").Table} table */
export function confirmLeaving(table) {
  return confirm({
    title: t("Leave this table?"),
    body: consequence(table),
    ok: t("Leave"),
    cancel: t("Stay"),
  });
}
