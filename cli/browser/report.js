// The browser as a report shows it: the same views of a run, on data that is inside the file.
import { h } from "./dom.js";
import { runsPage } from "./run/list.js";
import { runPage } from "./run/page.js";
import { embeddedRuns } from "./run/embedded.js";
import { start } from "./shell.js";

const reports = [...document.querySelectorAll('script[type="application/json"]')].map((s) => JSON.parse(s.textContent));
const source = embeddedRuns(reports);

function runs(context) {
  const only = reports.length === 1 && !context.path.length;
  return only ? runPage(source, { ...context, path: [reports[0].run.id] }) : runsPage(source, context);
}

start({
  views: { runs },
  links: reports.length === 1 ? [] : [["runs", "Runs"]],
  status: h(".status", "Offline report"),
});
