/** Hands a few lines to the phone's share sheet, or else shows them to be copied. */
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { button } from "./controls.js";
import { openDialog, toast } from "./dialog.js";

/** @param {HTMLInputElement | HTMLTextAreaElement} input */
export async function copy(input) {
  input.select();
  try {
    await navigator.clipboard.writeText(input.value);
  } catch {
    // Plain HTTP on a home network has no clipboard API, but the old command still works there.
    if (!document.execCommand("copy")) return toast(t("It is selected. Copy it by hand."));
  }
  toast(t("Copied."));
}

/** @param {string} text */
export async function shareText(text) {
  if (navigator.share) return navigator.share({ text }).catch(() => {}); // Cancelling is an error too.
  const box = h(
    "textarea",
    { readonly: true, rows: text.split("\n").length + 1, "aria-label": t("Share the result") },
    text,
  );
  openDialog(
    t("Share the result"),
    box,
    button("copy", t("Copy"), () => copy(box), "primary"),
  );
}
