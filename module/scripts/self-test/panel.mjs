/** The self-test's window: a button, each result as it comes, and the report. */

import { element } from "../dom.mjs";
import { _ } from "../i18n.mjs";
import { report, runChecks } from "./run.mjs";

/** @param {import("./run.mjs").Result} result */
function resultRow({ claim, verdict, remark }) {
  const row = element("li", { textContent: claim });
  row.dataset.verdict = verdict;
  if (remark) row.append(element("small", { textContent: remark }));
  return row;
}

/** @param {import("./run.mjs").Result[]} results */
function summary(results) {
  const [passed, failed, skipped] = ["ok", "FAILED", "n/a"].map(
    (wanted) => results.filter(({ verdict }) => verdict === wanted).length,
  );
  const counts = { passed, failed, skipped };
  return _("{passed} passed, {failed} failed, {skipped} did not apply. Copy the report below.", counts);
}

export function selfTestPanel() {
  const status = element("p", {
    role: "status",
    textContent: _("This makes a few whispers, actors and one setting, then deletes them. Run it between games."),
  });
  const list = element("ol", { className: "seneschal-self-test-results", tabIndex: 0 });
  const text = element("textarea", { readOnly: true, hidden: true, rows: 6, ariaLabel: _("Report") });
  // Selected rather than copied, since plain http has no clipboard.
  text.addEventListener("focus", () => text.select());
  const start = element("button", { type: "button", textContent: _("Run the self-test") });

  start.addEventListener("click", async () => {
    start.disabled = text.hidden = true;
    status.textContent = _("Checking…");
    list.replaceChildren();
    const results = [];
    for await (const result of runChecks()) {
      results.push(result);
      list.append(resultRow(result));
      list.scrollTop = list.scrollHeight;
    }
    status.textContent = summary(results);
    text.value = report(results);
    start.disabled = text.hidden = false;
    text.focus();
  });
  return [status, list, text, start];
}
